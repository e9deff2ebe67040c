# The next release sets the pod's runAsUser, applied by helm.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:44Z'
  generateName: app-5fbf9ddd76-
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76-78t9f
  namespace: helm-pod-user
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5fbf9ddd76
    uid: 29f2aa25-19d1-4d94-a509-a9fe4644b122
  resourceVersion: '1366'
  uid: 75c0cf94-6b87-44fc-85f5-76cc82074752
spec:
  containers:
  - image: registry.example.com/app:1
    imagePullPolicy: IfNotPresent
    name: app
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      runAsUser: 1000
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-mm568
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 0
  tolerations:
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: kube-api-access-mm568
    projected:
      defaultMode: 420
      sources:
      - serviceAccountToken:
          expirationSeconds: 3607
          path: token
      - configMap:
          items:
          - key: ca.crt
            path: ca.crt
          name: kube-root-ca.crt
      - downwardAPI:
          items:
          - fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
            path: namespace
status:
  conditions:
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:46Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:44Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.59
  podIPs:
  - ip: 192.0.2.59
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:46Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:34Z'
  labels:
    kubernetes.io/metadata.name: helm-pod-user
  name: helm-pod-user
  resourceVersion: '501'
  uid: d59e07bc-d0aa-4f28-b418-c405ebc647e5
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVFhYT2pOaFQ5S3hyMUZUdUFZMmVpbVgwdzNqWEdtMDI2M2dRTWRhY2poQUpLOURWSS9rb20vNzBqWWp0TzI1Znl4RDA2OTl4enBYdGZvY1NDUWdTeDF0Q0RURDRxaUY3aEkydU4vYXVpbXFzOXJTQ0NvUitPZWtIWUcvajMvZ0FOTHRIbG9EOGNYbDFkWFE1SFlRRTl5UEgvVEtnb3A3YWpkb0VoTGRPV0tRa1JUS1N4bUhOQWxOQ09CRDFvTExackF4RThsWGp6SUdsd2E1MWRRUzJ1c01YdS8xTS9HOXFhZDgyZzcvZDk2RUdzV1hvQ042R1Q0WW84UXlUWG5IdlFVcUU1dHRSQTlNZEo2d1JlWU03N2V5eTRzOXpWZy9reTBxbEk5eVRrbS9KSjFma3kycEw5ZGZqanAyNXhObnkrWTlHM1lobVpjc0J0a1EzOWlRaDRGVStmOCtXaXVhdFZuY1REcHN3ZVJrazgzWkt4ZmlGeCt0VGhzemtuOFU3bjRmVGxqbzEzRXphdVNaaWFJcnYxeTBFeWNuRXlpV3krWER6aGI3c21GNmtoTCtwN01uSDR1UE54eDZLR3pNYmZrMG5rRjFtd0xlT3BYOXdmT1BFL2ZIUjVrY216T1M5blB3NzYvNlUxcnBQWjdiYkl6amp4N2FhVWl3Wm5RMDdrZWE1ZjR5eG9pdkJoNVBvcFF2NVN6ZWJERzVGZTVwMmZoM1VlWHR1YmNMb2xYOVh1dkdZcHByYTRmNy9QRXo1YmNDSUNYWXFwajdQcjlXSXdiL0l3L1ZrczU3b01GL2RGZHJzcHhjTGQxM1pTZi9rQzMvNzA0QWJ6dFh2TzkvYzFwS0VDSDZOSHhvOUhieDRVV0xKSGFpeEVzTmZycmVSdjRKZGF0NFFpZ0xXKytQY1FyT1RITUhVY2M3RUpWdktaeVFxQnI5MmNDaXJ0U2g3SEU2MGtBRzZtT3ZaS0drMUpoN1ZVYzBhd1FTQndvYUdjRXF2YTdnd0FnUzFwYm5CSnVUa2d3T1VmUkFBNE9qdlN6NnU1ajM5Ty9ad013TW1GKzRpU0ZqTkoydzkrRHpDQmE0cEFTMnRtYkx2djB4MTJpOWtuU2x3NHJlQkQrcXk3ZDhEU1ZqQ0ozV2JITFNiMGQ5b3lWZjJpUk1uS0lPQ3Y1UG1hQmw2M2MwWmo0aGF2b1Z6MHRLcDZhME5iK1BaM0FBQUEvLy83elp1UnJRUUFBQT09
kind: Secret
metadata:
  creationTimestamp: '2026-12-30T03:34:43Z'
  labels:
    modifiedAt: '1798601683'
    name: app
    owner: helm
    status: deployed
    version: '1'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:release: {}
      f:metadata:
        f:labels:
          .: {}
          f:modifiedAt: {}
          f:name: {}
          f:owner: {}
          f:status: {}
          f:version: {}
      f:type: {}
    manager: Helm
    operation: Update
    time: '2026-12-30T03:34:43Z'
  name: sh.helm.release.v1.app.v1
  namespace: helm-pod-user
  resourceVersion: '1333'
  uid: a2f112ba-334a-44d0-9a99-a0f223669959
type: helm.sh/release.v1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-pod-user
  creationTimestamp: '2026-12-30T03:34:43Z'
  generation: 1
  labels:
    app.kubernetes.io/managed-by: Helm
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:meta.helm.sh/release-name: {}
          f:meta.helm.sh/release-namespace: {}
        f:labels:
          .: {}
          f:app.kubernetes.io/managed-by: {}
      f:spec:
        f:progressDeadlineSeconds: {}
        f:replicas: {}
        f:revisionHistoryLimit: {}
        f:selector: {}
        f:strategy:
          f:rollingUpdate:
            .: {}
            f:maxSurge: {}
            f:maxUnavailable: {}
          f:type: {}
        f:template:
          f:metadata:
            f:labels:
              .: {}
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"app"}:
                .: {}
                f:image: {}
                f:imagePullPolicy: {}
                f:name: {}
                f:resources: {}
                f:terminationMessagePath: {}
                f:terminationMessagePolicy: {}
            f:dnsPolicy: {}
            f:restartPolicy: {}
            f:schedulerName: {}
            f:securityContext: {}
            f:terminationGracePeriodSeconds: {}
    manager: helm
    operation: Update
    time: '2026-12-30T03:34:43Z'
  name: app
  namespace: helm-pod-user
  resourceVersion: '1368'
  uid: 9fc6341c-c312-48fd-bbbc-54b687520d84
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: app
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: app
    spec:
      containers:
      - image: registry.example.com/app:1
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:46Z'
    lastUpdateTime: '2026-12-30T03:34:46Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:43Z'
    lastUpdateTime: '2026-12-30T03:34:46Z'
    message: ReplicaSet "app-5fbf9ddd76" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-pod-user
  creationTimestamp: '2026-12-30T03:34:43Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76
  namespace: helm-pod-user
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 9fc6341c-c312-48fd-bbbc-54b687520d84
  resourceVersion: '1367'
  uid: 29f2aa25-19d1-4d94-a509-a9fe4644b122
spec:
  replicas: 1
  selector:
    matchLabels:
      app: app
      pod-template-hash: 5fbf9ddd76
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: app
        pod-template-hash: 5fbf9ddd76
    spec:
      containers:
      - image: registry.example.com/app:1
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  annotations:
    seccomp.security.alpha.kubernetes.io/allowedProfileNames: '*'
    seccomp.security.alpha.kubernetes.io/defaultProfileName: runtime/default
  creationTimestamp: '2026-12-30T03:33:20Z'
  name: tight
  resourceVersion: '334'
  uid: 9c4ec336-d1a5-4380-9369-5ded22f71a5b
spec:
  allowPrivilegeEscalation: false
  fsGroup:
    ranges:
    - max: 65535
      min: 1000
    rule: MustRunAs
  requiredDropCapabilities:
  - ALL
  runAsUser:
    ranges:
    - max: 65535
      min: 1000
    rule: MustRunAs
  seLinux:
    rule: RunAsAny
  supplementalGroups:
    rule: RunAsAny
  volumes:
  - configMap
  - secret
  - emptyDir
  - projected
  - downwardAPI
  - persistentVolumeClaim
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: '2026-12-30T03:33:56Z'
  name: psp
  namespace: helm-pod-user
  resourceVersion: '677'
  uid: a2454699-42e2-41be-b5d9-9a69d62d1e10
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-tight
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:helm-pod-user
