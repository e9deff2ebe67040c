apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route front","spec.routes: example.com/v2
      has no such field"]'
    velero-skew/from: example.com/v1
  name: dial
  namespace: shop
spec:
  size: 1
