apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route of-guarded","spec.routes:
      example.com/v2 has no such field"]'
    velero-skew/from: example.com/v1
  name: guarded
  namespace: shop
spec:
  size: 1
---
apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route of-open","spec.routes: example.com/v2
      has no such field"]'
    velero-skew/from: example.com/v1
  name: open
  namespace: shop
spec:
  size: 1
