# An operator writes its template again.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:55Z'
  generateName: app-5fbf9ddd76-
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76-dh8ls
  namespace: operator-rewrites
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5fbf9ddd76
    uid: 67fef92d-74f4-4255-8ab5-14cce9e8d882
  resourceVersion: '1521'
  uid: 26447f9f-46a9-4444-8987-abf4b3fa9146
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
      name: kube-api-access-mzmhs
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
  - name: kube-api-access-mzmhs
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
    lastTransitionTime: '2026-12-30T03:34:57Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:55Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.67
  podIPs:
  - ip: 192.0.2.67
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:57Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:37Z'
  labels:
    kubernetes.io/metadata.name: operator-rewrites
  name: operator-rewrites
  resourceVersion: '539'
  uid: ddbf3d83-893c-408f-b42b-54c7b9383c5f
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:37Z'
  labels:
    kubernetes.io/metadata.name: operator-rewrites-hooked
  name: operator-rewrites-hooked
  resourceVersion: '545'
  uid: f83a2ebc-81e3-4b7e-822c-168b697735bd
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:54Z'
  generation: 1
  name: app
  namespace: operator-rewrites
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Database
    name: db
    uid: 115b4117-b943-4625-9cf4-7880cf367691
  resourceVersion: '1530'
  uid: 56ec91c8-2f07-479d-afbd-1711330d5887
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
  - lastTransitionTime: '2026-12-30T03:34:58Z'
    lastUpdateTime: '2026-12-30T03:34:58Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:54Z'
    lastUpdateTime: '2026-12-30T03:34:58Z'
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
  creationTimestamp: '2026-12-30T03:34:54Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76
  namespace: operator-rewrites
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 56ec91c8-2f07-479d-afbd-1711330d5887
  resourceVersion: '1528'
  uid: 67fef92d-74f4-4255-8ab5-14cce9e8d882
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
  creationTimestamp: '2026-12-30T03:33:57Z'
  name: psp
  namespace: operator-rewrites
  resourceVersion: '685'
  uid: c9079aaa-fc93-4170-a20e-98b3506c6345
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-tight
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:operator-rewrites
---
apiVersion: example.com/v1
kind: Database
metadata:
  creationTimestamp: '2026-12-30T03:34:54Z'
  generation: 1
  name: db
  namespace: operator-rewrites
  resourceVersion: '1464'
  uid: 115b4117-b943-4625-9cf4-7880cf367691
spec: {}
