apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route same","kind: also becomes
      the Route different","kind: also becomes the Route absent","spec.routes: example.com/v2
      has no such field"]'
    velero-skew/from: example.com/v1
  name: dial
  namespace: shop
spec:
  size: 1
---
apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route of-foreign","spec.routes:
      example.com/v2 has no such field"]'
    velero-skew/from: example.com/v1
  name: foreign
  namespace: shop
spec:
  size: 1
