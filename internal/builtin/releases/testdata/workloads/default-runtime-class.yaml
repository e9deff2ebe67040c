# A policy's default RuntimeClass, which the target lacks.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: sandboxed
  creationTimestamp: '2026-12-30T03:34:59Z'
  generateName: app-5fbf9ddd76-
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76-46ssf
  namespace: default-runtime-class
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5fbf9ddd76
    uid: 29d9cb2d-9aee-4e3b-9c4a-e960ec14b133
  resourceVersion: '1601'
  uid: eb239ff2-f760-4aab-8149-bd97cf3bf383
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
      name: kube-api-access-q8ln7
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  runtimeClassName: sandbox
  schedulerName: default-scheduler
  securityContext: {}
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
  - name: kube-api-access-q8ln7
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
    lastTransitionTime: '2026-12-30T03:35:01Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:59Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.70
  podIPs:
  - ip: 192.0.2.70
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:01Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:38Z'
  labels:
    kubernetes.io/metadata.name: default-runtime-class
  name: default-runtime-class
  resourceVersion: '576'
  uid: 4d637f79-4849-431a-a4c6-6f81327bc2c6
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
  creationTimestamp: '2026-12-30T03:34:59Z'
  generation: 1
  name: app
  namespace: default-runtime-class
  resourceVersion: '1609'
  uid: 1a41fcad-1d00-4f5c-82a3-6ec1eac627e5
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
  - lastTransitionTime: '2026-12-30T03:35:02Z'
    lastUpdateTime: '2026-12-30T03:35:02Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:59Z'
    lastUpdateTime: '2026-12-30T03:35:02Z'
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
  creationTimestamp: '2026-12-30T03:34:59Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76
  namespace: default-runtime-class
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 1a41fcad-1d00-4f5c-82a3-6ec1eac627e5
  resourceVersion: '1605'
  uid: 29d9cb2d-9aee-4e3b-9c4a-e960ec14b133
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
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: '2026-12-30T03:33:58Z'
  name: psp
  namespace: default-runtime-class
  resourceVersion: '692'
  uid: ee807a01-a1ce-462b-8e73-497b49d1895e
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-sandboxed
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:default-runtime-class
