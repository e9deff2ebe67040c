apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
  versions:
  - name: v2
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}, tint: {type: string}, mode: {type: string, default: auto}}}}}}
  - name: v1
    served: true
    storage: false
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}
---
apiVersion: example.com/v2
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {size: 3, tint: red, mode: auto}
---
apiVersion: example.com/v1
kind: Widget
metadata: {namespace: shop, name: dial, uid: "dial-1", resourceVersion: "7"}
spec: {size: 3}
