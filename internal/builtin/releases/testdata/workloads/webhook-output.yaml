# A backup of one namespace, whose policy allows everything, and whose pods a webhook changed.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T03:34:57Z'
  generateName: app-5884d9868b-
  labels:
    app: app
    inject: 'yes'
    pod-template-hash: 5884d9868b
  name: app-5884d9868b-kt7hf
  namespace: webhook-output
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5884d9868b
    uid: 00ae284a-27e2-4d79-9dde-86fb3c1ce0aa
  resourceVersion: '1670'
  uid: a9cc305e-7ae3-47a9-96ac-0a49bf866268
spec:
  containers:
  - image: registry.example.com/app:1
    imagePullPolicy: IfNotPresent
    name: app
    resources: {}
    securityContext:
      capabilities:
        add:
        - SYS_PTRACE
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-sm47g
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
    fsGroup: 1337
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
  - name: kube-api-access-sm47g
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
    lastTransitionTime: '2026-12-30T03:35:05Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:57Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.76
  podIPs:
  - ip: 192.0.2.76
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:05Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:37Z'
  labels:
    kubernetes.io/metadata.name: webhook-output
  name: webhook-output
  resourceVersion: '549'
  uid: 37cd8ed0-69e9-425a-9def-e57c4b54e1b0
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
    kubernetes.io/metadata.name: webhook-output-baseline
  name: webhook-output-baseline
  resourceVersion: '556'
  uid: eead9d31-6e9a-4f9b-bdb5-21b15290e77d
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
  creationTimestamp: '2026-12-30T03:34:56Z'
  generation: 1
  name: app
  namespace: webhook-output
  resourceVersion: '1679'
  uid: 4d3afd66-f125-45a1-bd18-bfc399c6e16f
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
        inject: 'yes'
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
  - lastTransitionTime: '2026-12-30T03:35:06Z'
    lastUpdateTime: '2026-12-30T03:35:06Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:56Z'
    lastUpdateTime: '2026-12-30T03:35:06Z'
    message: ReplicaSet "app-5884d9868b" has successfully progressed.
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
  creationTimestamp: '2026-12-30T03:34:56Z'
  generation: 1
  labels:
    app: app
    inject: 'yes'
    pod-template-hash: 5884d9868b
  name: app-5884d9868b
  namespace: webhook-output
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 4d3afd66-f125-45a1-bd18-bfc399c6e16f
  resourceVersion: '1672'
  uid: 00ae284a-27e2-4d79-9dde-86fb3c1ce0aa
spec:
  replicas: 1
  selector:
    matchLabels:
      app: app
      pod-template-hash: 5884d9868b
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: app
        inject: 'yes'
        pod-template-hash: 5884d9868b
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
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: '2026-12-30T03:33:58Z'
  name: psp
  namespace: webhook-output
  resourceVersion: '687'
  uid: fd885cb0-f9ed-406e-80b1-e102d4ba0294
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:webhook-output
