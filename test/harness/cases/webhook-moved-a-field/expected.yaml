apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  conversion:
    strategy: Webhook
    webhook:
      clientConfig:
        url: https://127.0.0.1:1/
      conversionReviewVersions:
      - v1
  group: example.com
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
  - name: v2
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: true
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: false
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    velero-skew/from: example.com/v2
  name: dial
  namespace: shop
spec:
  colour: red
  size: 3
