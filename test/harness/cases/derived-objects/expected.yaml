apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route front","kind: also becomes
      the Route back","spec.routes: example.com/v2 has no such field"]'
    velero-skew/from: example.com/v1
  labels:
    app: dial
  name: dial
  namespace: shop
spec:
  size: 1
---
apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route huge","spec.routes: example.com/v2
      has no such field"]'
    velero-skew/from: example.com/v1
  labels:
    app: huge
  name: huge
  namespace: shop
spec:
  size: 10
