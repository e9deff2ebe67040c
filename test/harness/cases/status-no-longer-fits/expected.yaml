apiVersion: example.com/v1
kind: Widget
metadata:
  annotations:
    velero-skew/lost: '["status.state"]'
  name: dial
  namespace: shop
spec:
  copy: v1
