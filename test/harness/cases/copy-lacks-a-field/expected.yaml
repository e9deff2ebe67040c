apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  names:
    kind: Widget
    plural: widgets
  scope: Namespaced
  versions:
  - name: v2
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              mode:
                default: auto
                type: string
              size:
                type: integer
              tint:
                type: string
            type: object
        type: object
    served: true
    storage: true
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              size:
                type: integer
            type: object
        type: object
    served: true
    storage: false
---
apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["spec.mode: the backup holds it in v2, but not in v1; it
      was only the default"]'
    velero-skew/from: example.com/v2
    velero-skew/lost: '["spec.tint"]'
  name: dial
  namespace: shop
spec:
  size: 3
