apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: offered, namespace: shop}
spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: lacking, namespace: shop}
spec: {storageClassName: slow, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: on-the-host, namespace: shop}
spec: {hostPID: true, containers: [{name: main, image: busybox}]}
---
apiVersion: v1
kind: Pod
metadata: {name: with-a-secret, namespace: shop}
spec:
  containers: [{name: main, image: busybox}]
  volumes: [{name: tls, secret: {secretName: tls}}, {name: data, persistentVolumeClaim: {claimName: lacking}}]
---
apiVersion: example.com/v1alpha1
kind: Gadget
metadata: {name: old, namespace: shop}
spec: {size: 1, colour: red, settings: {mode: fast}}
