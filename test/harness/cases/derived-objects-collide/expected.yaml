apiVersion: example.com/v2
kind: Route
metadata:
  name: equal
  namespace: shop
spec:
  port: 80
  widget: a
---
apiVersion: example.com/v2
kind: Route
metadata:
  name: own
  namespace: shop
spec:
  port: 80
  widget: other
---
apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route own","kind: also becomes
      the Route equal","kind: also becomes the Route shared","spec.routes: example.com/v2
      has no such field"]'
    velero-skew/from: example.com/v1
  name: a
  namespace: shop
spec:
  size: 1
---
apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/changed: '["kind: also becomes the Route shared","spec.routes: example.com/v2
      has no such field"]'
    velero-skew/from: example.com/v1
  name: b
  namespace: shop
spec:
  size: 1
