apiVersion: example.com/v1alpha1
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {size: 3}
