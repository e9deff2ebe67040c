# Revisions are excluded.
# From 1.21 onto 1.29, with {"excludedResources": ["controllerrevisions", "replicasets"]}. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:21Z'
  generateName: app-
  labels:
    app: app
    controller-revision-hash: app-69f898cbf
    statefulset.kubernetes.io/pod-name: app-0
  name: app-0
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: app
    uid: 8b972896-603b-4656-a4de-2ebf149d3c34
  resourceVersion: '1124'
  uid: c15e0b3c-96de-4cfc-9b93-3962c968833e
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
      name: kube-api-access-xf68s
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: app-0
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
  subdomain: app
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
  - name: kube-api-access-xf68s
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
    lastTransitionTime: '2026-12-30T03:34:29Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:21Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.28
  podIPs:
  - ip: 192.0.2.28
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:29Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:29Z'
  generateName: app-
  labels:
    app: app
    controller-revision-hash: app-69f898cbf
    statefulset.kubernetes.io/pod-name: app-1
  name: app-1
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: app
    uid: 8b972896-603b-4656-a4de-2ebf149d3c34
  resourceVersion: '1281'
  uid: f8a159b2-1416-40b6-bc7c-7b1f547fd367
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
      name: kube-api-access-wcqpb
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: app-1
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
  subdomain: app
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
  - name: kube-api-access-wcqpb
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
    lastTransitionTime: '2026-12-30T03:34:39Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:29Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.47
  podIPs:
  - ip: 192.0.2.47
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:39Z'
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
  creationTimestamp: '2026-12-30T03:34:21Z'
  generateName: dep-5d5c6bcd66-
  labels:
    app: dep
    pod-template-hash: 5d5c6bcd66
  name: dep-5d5c6bcd66-pdt7p
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: dep-5d5c6bcd66
    uid: 7b333817-86e3-4d6c-99ba-5ba8e97d0f18
  resourceVersion: '1130'
  uid: 003b6799-44ae-47e6-9e28-be9abf19565b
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
      name: kube-api-access-8r94m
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
  - name: kube-api-access-8r94m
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
    lastTransitionTime: '2026-12-30T03:34:29Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:21Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.29
  podIPs:
  - ip: 192.0.2.29
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:29Z'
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
  creationTimestamp: '2026-12-30T03:34:21Z'
  generateName: hooked-
  labels:
    app: hooked
    controller-revision-hash: hooked-f4bcbb985
    statefulset.kubernetes.io/pod-name: hooked-0
  name: hooked-0
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: hooked
    uid: 6188d7ee-25c6-4190-9af4-b32eca572720
  resourceVersion: '1133'
  uid: c17043fc-3eba-4587-9bea-b9e98996962e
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
      name: kube-api-access-99jjm
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: hooked-0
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
  subdomain: hooked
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
  - name: kube-api-access-99jjm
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
    lastTransitionTime: '2026-12-30T03:34:29Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:21Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.30
  podIPs:
  - ip: 192.0.2.30
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:29Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:26Z'
  labels:
    kubernetes.io/metadata.name: sts-no-revisions
  name: sts-no-revisions
  resourceVersion: '421'
  uid: 608865f2-8919-4673-b442-6b490177a4e6
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  creationTimestamp: '2026-12-30T03:34:20Z'
  generation: 1
  name: app
  namespace: sts-no-revisions
  resourceVersion: '1285'
  uid: 8b972896-603b-4656-a4de-2ebf149d3c34
spec:
  podManagementPolicy: OrderedReady
  replicas: 2
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: app
  serviceName: app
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
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
status:
  collisionCount: 0
  currentReplicas: 2
  currentRevision: app-69f898cbf
  observedGeneration: 1
  readyReplicas: 2
  replicas: 2
  updateRevision: app-69f898cbf
  updatedReplicas: 2
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  creationTimestamp: '2026-12-30T03:34:21Z'
  generation: 1
  name: hooked
  namespace: sts-no-revisions
  resourceVersion: '1134'
  uid: 6188d7ee-25c6-4190-9af4-b32eca572720
spec:
  podManagementPolicy: OrderedReady
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: hooked
  serviceName: hooked
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      creationTimestamp: null
      labels:
        app: hooked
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
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
status:
  collisionCount: 0
  currentReplicas: 1
  currentRevision: hooked-f4bcbb985
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updateRevision: hooked-f4bcbb985
  updatedReplicas: 1
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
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
kind: ControllerRevision
metadata:
  creationTimestamp: '2026-12-30T03:34:20Z'
  labels:
    app: app
    controller.kubernetes.io/hash: 69f898cbf
  name: app-69f898cbf
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: app
    uid: 8b972896-603b-4656-a4de-2ebf149d3c34
  resourceVersion: '972'
  uid: f89f780b-d9dd-4355-af43-58f5a9bb48d5
revision: 1
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
      metadata:
        annotations:
          init.hook.restore.velero.io/command: '["/load"]'
          init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
          init.hook.restore.velero.io/container-name: load-dump
        creationTimestamp: null
        labels:
          app: hooked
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
kind: ControllerRevision
metadata:
  creationTimestamp: '2026-12-30T03:34:21Z'
  labels:
    app: hooked
    controller.kubernetes.io/hash: f4bcbb985
  name: hooked-f4bcbb985
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: hooked
    uid: 6188d7ee-25c6-4190-9af4-b32eca572720
  resourceVersion: '984'
  uid: 5b3f3301-e2ad-4f43-9e54-e11520c28a01
revision: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:21Z'
  generation: 1
  name: dep
  namespace: sts-no-revisions
  resourceVersion: '1132'
  uid: 5847f1f2-6d39-4d1b-9f1a-f1bbb6bc9e6a
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: dep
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
        app: dep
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
  - lastTransitionTime: '2026-12-30T03:34:29Z'
    lastUpdateTime: '2026-12-30T03:34:29Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:21Z'
    lastUpdateTime: '2026-12-30T03:34:29Z'
    message: ReplicaSet "dep-5d5c6bcd66" has successfully progressed.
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
  creationTimestamp: '2026-12-30T03:34:21Z'
  generation: 1
  labels:
    app: dep
    pod-template-hash: 5d5c6bcd66
  name: dep-5d5c6bcd66
  namespace: sts-no-revisions
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: dep
    uid: 5847f1f2-6d39-4d1b-9f1a-f1bbb6bc9e6a
  resourceVersion: '1131'
  uid: 7b333817-86e3-4d6c-99ba-5ba8e97d0f18
spec:
  replicas: 1
  selector:
    matchLabels:
      app: dep
      pod-template-hash: 5d5c6bcd66
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      creationTimestamp: null
      labels:
        app: dep
        pod-template-hash: 5d5c6bcd66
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
  creationTimestamp: '2026-12-30T03:33:53Z'
  name: psp
  namespace: sts-no-revisions
  resourceVersion: '661'
  uid: 392a6c62-28e0-4b6a-9d7a-c4b052be70a4
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-tight
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:sts-no-revisions
