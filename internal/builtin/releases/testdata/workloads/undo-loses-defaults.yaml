# The newest revision added a container.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T04:01:02Z'
  generateName: app-bc9c59854-
  labels:
    app: app
    pod-template-hash: bc9c59854
  name: app-bc9c59854-9lppf
  namespace: undo-loses-defaults
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-bc9c59854
    uid: a9d79048-d372-43e7-94ff-109bb85269c5
  resourceVersion: '767'
  uid: a273d60b-5edf-42bd-87ef-824e6a0d9256
spec:
  containers:
  - image: registry.example.com/app:2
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
      name: kube-api-access-xxdk2
      readOnly: true
  - image: registry.example.com/log:1
    imagePullPolicy: IfNotPresent
    name: log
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
      name: kube-api-access-xxdk2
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
  - name: kube-api-access-xxdk2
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
    lastTransitionTime: '2026-12-30T04:01:04Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:01:02Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.24
  podIPs:
  - ip: 192.0.2.24
  qosClass: BestEffort
  startTime: '2026-12-30T04:01:04Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T04:00:41Z'
  labels:
    kubernetes.io/metadata.name: undo-loses-defaults
  name: undo-loses-defaults
  resourceVersion: '366'
  uid: aa9ee24a-82c3-4c55-bee1-920ac2ccf987
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T04:00:51Z'
  generation: 2
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76
  namespace: undo-loses-defaults
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 63ceab66-9b8b-4e63-ab68-1c824051cb0e
  resourceVersion: '780'
  uid: 20bc644d-d6ca-4f63-ac24-8115a52a0e8c
spec:
  replicas: 0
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
  observedGeneration: 2
  replicas: 0
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T04:01:02Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: bc9c59854
  name: app-bc9c59854
  namespace: undo-loses-defaults
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 63ceab66-9b8b-4e63-ab68-1c824051cb0e
  resourceVersion: '769'
  uid: a9d79048-d372-43e7-94ff-109bb85269c5
spec:
  replicas: 1
  selector:
    matchLabels:
      app: app
      pod-template-hash: bc9c59854
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: app
        pod-template-hash: bc9c59854
    spec:
      containers:
      - image: registry.example.com/app:2
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      - image: registry.example.com/log:1
        imagePullPolicy: IfNotPresent
        name: log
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
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T04:00:51Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:containers:
              k:{"name":"app"}:
                f:image: {}
              k:{"name":"log"}:
                .: {}
                f:image: {}
                f:imagePullPolicy: {}
                f:name: {}
                f:resources: {}
                f:terminationMessagePath: {}
                f:terminationMessagePolicy: {}
    manager: kubectl-edit
    operation: Update
    time: '2026-12-30T04:01:02Z'
  name: app
  namespace: undo-loses-defaults
  resourceVersion: '781'
  uid: 63ceab66-9b8b-4e63-ab68-1c824051cb0e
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
      - image: registry.example.com/app:2
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      - image: registry.example.com/log:1
        imagePullPolicy: IfNotPresent
        name: log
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
  - lastTransitionTime: '2026-12-30T04:00:53Z'
    lastUpdateTime: '2026-12-30T04:00:53Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T04:00:51Z'
    lastUpdateTime: '2026-12-30T04:01:04Z'
    message: ReplicaSet "app-bc9c59854" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  annotations:
    seccomp.security.alpha.kubernetes.io/allowedProfileNames: '*'
    seccomp.security.alpha.kubernetes.io/defaultProfileName: runtime/default
  creationTimestamp: '2026-12-30T04:00:41Z'
  name: tight
  resourceVersion: '333'
  uid: 1a6e50a9-9cdd-4903-9e8d-c5aa9c1b7cfc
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
  creationTimestamp: '2026-12-30T04:00:42Z'
  name: psp
  namespace: undo-loses-defaults
  resourceVersion: '395'
  uid: bed98806-d200-4722-ad8c-6816254dd827
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-tight
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:undo-loses-defaults
