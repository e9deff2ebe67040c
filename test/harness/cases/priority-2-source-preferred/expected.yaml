apiVersion: example.com/v1
kind: Widget
metadata:
  name: dial
  namespace: shop
spec:
  copy: v1
