# Deployments are excluded from the restore and come from Git; the pods have a restore hook.
# From 1.21 onto 1.34, with {"excludedResources": ["deployments"]}. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:54Z'
  generateName: app-8665779dfb-
  labels:
    app: app
    pod-template-hash: 8665779dfb
  name: app-8665779dfb-4pj7f
  namespace: workload-from-git
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-8665779dfb
    uid: dc45c3c2-32ff-4425-ad88-71cc8d5a4b4e
  resourceVersion: '1535'
  uid: 062de3f8-92d7-4ee6-b01f-b1427e6a3e50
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
      name: kube-api-access-fv27w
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
  - name: kube-api-access-fv27w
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
    lastTransitionTime: '2026-12-30T03:34:54Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.68
  podIPs:
  - ip: 192.0.2.68
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:57Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:53Z'
  generateName: app-8665779dfb-
  labels:
    app: app
    pod-template-hash: 8665779dfb
  name: app-8665779dfb-gwbcw
  namespace: workload-from-git
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-8665779dfb
    uid: dc45c3c2-32ff-4425-ad88-71cc8d5a4b4e
  resourceVersion: '1546'
  uid: c495d500-9db6-4a90-93ea-659c98aceb01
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
      name: kube-api-access-x9ctw
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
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
  - name: kube-api-access-x9ctw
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
    lastTransitionTime: '2026-12-30T03:34:58Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:53Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.69
  podIPs:
  - ip: 192.0.2.69
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:58Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:36Z'
  labels:
    kubernetes.io/metadata.name: workload-from-git
  name: workload-from-git
  resourceVersion: '536'
  uid: cd2a7291-af87-4bbf-9d00-4cac49947e8a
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
  creationTimestamp: '2026-12-30T03:34:52Z'
  generation: 1
  name: app
  namespace: workload-from-git
  resourceVersion: '1553'
  uid: 42f7e597-c65b-44f3-8ee1-b804a9702343
spec:
  progressDeadlineSeconds: 600
  replicas: 2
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
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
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
  availableReplicas: 2
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:59Z'
    lastUpdateTime: '2026-12-30T03:34:59Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:53Z'
    lastUpdateTime: '2026-12-30T03:34:59Z'
    message: ReplicaSet "app-8665779dfb" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 1
  readyReplicas: 2
  replicas: 2
  updatedReplicas: 2
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '2'
    deployment.kubernetes.io/max-replicas: '3'
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:52Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 8665779dfb
  name: app-8665779dfb
  namespace: workload-from-git
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 42f7e597-c65b-44f3-8ee1-b804a9702343
  resourceVersion: '1549'
  uid: dc45c3c2-32ff-4425-ad88-71cc8d5a4b4e
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
      pod-template-hash: 8665779dfb
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      creationTimestamp: null
      labels:
        app: app
        pod-template-hash: 8665779dfb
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
  availableReplicas: 2
  fullyLabeledReplicas: 2
  observedGeneration: 1
  readyReplicas: 2
  replicas: 2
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
  namespace: workload-from-git
  resourceVersion: '684'
  uid: 68f7f9b4-6d18-420d-b0dd-128f01c9e5b1
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-tight
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:workload-from-git
