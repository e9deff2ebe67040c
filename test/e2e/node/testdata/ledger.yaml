# shop runs under the policy restricted, which changes its pods. legacy and ops ask for seccomp by the
# annotation that Kubernetes has since stopped reading. Nothing confines legacy/plain.
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: v1
kind: Namespace
metadata: {name: legacy}
---
apiVersion: v1
kind: Namespace
metadata: {name: ops}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  serviceName: db
  selector: {matchLabels: {app: db}}
  template:
    metadata:
      labels: {app: db}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1', volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: files, namespace: shop}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: files, namespace: shop}
spec:
  selector: {matchLabels: {app: files}}
  template:
    metadata:
      labels: {app: files}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1', volumeMounts: [{name: data, mountPath: /data}]}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: files}}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1'}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: books, namespace: legacy}
spec:
  serviceName: books
  selector: {matchLabels: {app: books}}
  template:
    metadata:
      labels: {app: books}
      annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1', volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: confined, namespace: legacy}
spec:
  selector: {matchLabels: {app: confined}}
  template:
    metadata:
      labels: {app: confined}
      annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1'}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: plain, namespace: legacy}
spec:
  selector: {matchLabels: {app: plain}}
  template:
    metadata:
      labels: {app: plain}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1'}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: parallel, namespace: ops}
spec:
  serviceName: parallel
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: parallel}}
  template:
    metadata:
      labels: {app: parallel}
      annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1', volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: ordered, namespace: ops}
spec:
  serviceName: ordered
  selector: {matchLabels: {app: ordered}}
  template:
    metadata:
      labels: {app: ordered}
      annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1', volumeMounts: [{name: data, mountPath: /data}]}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: solo, namespace: ops}
spec: {storageClassName: disk, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: solo, namespace: ops}
spec:
  strategy: {type: Recreate}
  selector: {matchLabels: {app: solo}}
  template:
    metadata:
      labels: {app: solo}
      annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
    spec:
      terminationGracePeriodSeconds: 0
      containers: [{name: app, image: 'registry.example.com/busybox:1', volumeMounts: [{name: data, mountPath: /data}]}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: solo}}]
