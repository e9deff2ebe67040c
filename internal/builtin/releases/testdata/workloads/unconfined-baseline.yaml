# The annotation says unconfined, which is the default; the target's namespace enforces baseline.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: open
    seccomp.security.alpha.kubernetes.io/pod: unconfined
  creationTimestamp: '2026-12-30T03:34:59Z'
  generateName: app-5fd665b978-
  labels:
    app: app
    pod-template-hash: 5fd665b978
  name: app-5fd665b978-fhqrv
  namespace: unconfined-baseline
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5fd665b978
    uid: dae3ffaa-35ba-4b84-aba0-c9dfe514c506
  resourceVersion: '1633'
  uid: 0388a7c3-d586-45b0-a3bf-f960668c98d2
spec:
  containers:
  - image: registry.example.com/app:1
    imagePullPolicy: IfNotPresent
    name: app
    resources: {}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-ckkx8
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-1
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    seccompProfile:
      type: Unconfined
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
  - name: kube-api-access-ckkx8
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
    lastTransitionTime: '2026-12-30T03:35:03Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:59Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.73
  podIPs:
  - ip: 192.0.2.73
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:03Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:38Z'
  labels:
    kubernetes.io/metadata.name: unconfined-baseline
  name: unconfined-baseline
  resourceVersion: '571'
  uid: 8c72fbe7-3450-4dbb-ac61-03d6076742cd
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
  creationTimestamp: '2026-12-30T03:34:58Z'
  generation: 1
  name: app
  namespace: unconfined-baseline
  resourceVersion: '1644'
  uid: 235b8452-d9da-416c-ae15-c63b38f35060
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
      annotations:
        seccomp.security.alpha.kubernetes.io/pod: unconfined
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
  - lastTransitionTime: '2026-12-30T03:35:04Z'
    lastUpdateTime: '2026-12-30T03:35:04Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:59Z'
    lastUpdateTime: '2026-12-30T03:35:04Z'
    message: ReplicaSet "app-5fd665b978" has successfully progressed.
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
  creationTimestamp: '2026-12-30T03:34:59Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 5fd665b978
  name: app-5fd665b978
  namespace: unconfined-baseline
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 235b8452-d9da-416c-ae15-c63b38f35060
  resourceVersion: '1640'
  uid: dae3ffaa-35ba-4b84-aba0-c9dfe514c506
spec:
  replicas: 1
  selector:
    matchLabels:
      app: app
      pod-template-hash: 5fd665b978
  template:
    metadata:
      annotations:
        seccomp.security.alpha.kubernetes.io/pod: unconfined
      creationTimestamp: null
      labels:
        app: app
        pod-template-hash: 5fd665b978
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
  creationTimestamp: '2026-12-30T03:33:19Z'
  name: open
  resourceVersion: '332'
  uid: a535b117-08db-403a-87b9-bfd729607b6b
spec:
  allowPrivilegeEscalation: true
  allowedCapabilities:
  - '*'
  fsGroup:
    rule: RunAsAny
  hostIPC: true
  hostNetwork: true
  hostPID: true
  hostPorts:
  - max: 65535
    min: 0
  privileged: true
  runAsUser:
    rule: RunAsAny
  seLinux:
    rule: RunAsAny
  supplementalGroups:
    rule: RunAsAny
  volumes:
  - '*'
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: '2026-12-30T03:33:58Z'
  name: psp
  namespace: unconfined-baseline
  resourceVersion: '691'
  uid: 32c4efe5-bdd9-4cf9-9b6d-be40f1f40f8f
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:unconfined-baseline
