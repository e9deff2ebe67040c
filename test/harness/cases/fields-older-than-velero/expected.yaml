apiVersion: v1
kind: Service
metadata:
  annotations:
    velero-skew/lost: '["spec.topologyKeys"]'
  name: near
  namespace: shop
spec:
  ports:
  - port: 80
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    velero-skew/changed: '["spec.ipFamily: moved to spec.ipFamilies"]'
  name: six
  namespace: shop
spec:
  ipFamilies:
  - IPv6
  ports:
  - port: 80
