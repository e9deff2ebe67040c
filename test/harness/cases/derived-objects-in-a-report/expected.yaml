apiVersion: example.com/v1
kind: Widget
metadata:
  name: dial
  namespace: shop
spec:
  routes:
  - front
  size: 1
