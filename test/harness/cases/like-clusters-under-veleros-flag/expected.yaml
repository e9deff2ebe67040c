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
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: true
  - name: v1beta1
    schema:
      openAPIV3Schema:
        type: object
        x-kubernetes-preserve-unknown-fields: true
    served: true
    storage: false
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: invoices
  namespace: shop
spec:
  jobTemplate:
    spec:
      template:
        spec:
          containers:
          - image: old.example/job:1
            name: job
          restartPolicy: Never
  schedule: 0 3 * * *
---
apiVersion: example.com/v1
kind: Widget
metadata:
  name: dial
  namespace: shop
spec:
  copy: v1
