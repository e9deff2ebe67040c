# A backup of 1.21. All of app arrives, some of it converted and repaired.
{apiVersion: v1, kind: Namespace, metadata: {name: app}}
---
apiVersion: batch/v1beta1
kind: CronJob
metadata: {name: report, namespace: app}
spec:
  schedule: "0 3 * * *"
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: app, generation: 1}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
      annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}
    spec: {containers: [{name: a, image: a}]}
status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: app}
spec: {selector: {app: web}, ports: [{port: 80}], ipFamilies: [IPv4]}
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: {name: plain, namespace: app}
spec: {myASN: 1, peerASN: 2, peerAddress: 192.0.2.1}
---
# This one has a critical loss.
{apiVersion: v1, kind: Namespace, metadata: {name: lossy}}
---
apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: {name: confined, namespace: lossy}
spec: {myASN: 1, peerASN: 2, peerAddress: 192.0.2.2, vrf: red}
---
# Only a list of the target's classes shows that this one cannot work.
{apiVersion: v1, kind: Namespace, metadata: {name: classless}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: classless}
spec: {storageClassName: gone, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
# With a volume in the backup, its file of volumes is downloaded too.
apiVersion: v1
kind: PersistentVolume
metadata: {name: spare}
spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], persistentVolumeReclaimPolicy: Retain, nfs: {server: nfs, path: /}}
