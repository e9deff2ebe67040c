apiVersion: example.com/v2
kind: Widget
metadata:
  annotations:
    velero-skew/from: example.com/v1
    velero-skew/lost: '["spec.size"]'
  labels:
    edited: "yes"
  name: dial
  namespace: shop
spec:
  replicas: 3
