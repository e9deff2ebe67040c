apiVersion: v1
kind: Service
metadata:
  annotations:
    velero-skew/changed: '["spec.ipFamilies: left out, so that the target fills in
      its own: the source''s server had filled in a family that the target lacks"]'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:ipFamilyPolicy: {}
    manager: kubectl
    operation: Update
  name: both
  namespace: shop
spec:
  ipFamilyPolicy: PreferDualStack
  ports:
  - port: 80
---
apiVersion: v1
kind: Service
metadata:
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:ipFamilies: {}
    manager: kubectl
    operation: Update
  name: chosen
  namespace: shop
spec:
  ipFamilies:
  - IPv6
  ipFamilyPolicy: SingleStack
  ports:
  - port: 80
---
apiVersion: v1
kind: Service
metadata:
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:ports: {}
    manager: kubectl
    operation: Update
  name: usual
  namespace: shop
spec:
  ipFamilies:
  - IPv4
  ipFamilyPolicy: SingleStack
  ports:
  - port: 80
