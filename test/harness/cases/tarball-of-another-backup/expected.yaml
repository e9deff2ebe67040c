apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/from: example.com/v1
  name: dial
  namespace: shop
spec:
  copy: v2
