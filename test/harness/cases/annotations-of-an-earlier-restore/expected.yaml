apiVersion: v1
kind: Service
metadata:
  annotations:
    velero-skew/lost: '["spec.topologyKeys"]'
  name: converted
  namespace: shop
spec:
  ports:
  - port: 80
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    team: shop
  labels:
    velero.io/restore-name: first
  name: restored
  namespace: shop
spec:
  ports:
  - port: 80
