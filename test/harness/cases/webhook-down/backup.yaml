apiVersion: example.com/v2
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {copy: v2}
---
apiVersion: example.com/v1
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {copy: v1}
