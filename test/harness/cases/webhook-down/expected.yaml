apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    velero-skew/from: example.com/v2
  name: dial
  namespace: shop
spec:
  copy: v1
