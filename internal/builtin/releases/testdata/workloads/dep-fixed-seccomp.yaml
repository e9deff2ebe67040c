# The owner added seccompProfile before the migration, so the old revision becomes equal to the current one once repaired; the pods have a restore hook.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: open
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:35:34Z'
  generateName: a-547fc689b8-
  labels:
    app: a
    pod-template-hash: 547fc689b8
  name: a-547fc689b8-bbvv8
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: a-547fc689b8
    uid: d3f36234-e535-4e0e-bd07-eb4ce3e864d4
  resourceVersion: '2018'
  uid: 050934ed-cfbf-4d57-a0ef-c007d805740e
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
      name: kube-api-access-x4vjq
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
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
  - name: kube-api-access-x4vjq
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
    lastTransitionTime: '2026-12-30T03:35:37Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:35:34Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.105
  podIPs:
  - ip: 192.0.2.105
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:37Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: open
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:35:35Z'
  generateName: b-65f68c4b9c-
  labels:
    app: b
    pod-template-hash: 65f68c4b9c
  name: b-65f68c4b9c-9c7wm
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: b-65f68c4b9c
    uid: 9d2acbb4-2cc8-4ab7-b1d8-5fe48291853d
  resourceVersion: '2037'
  uid: ebcc4e49-c015-4d33-bcb4-f3d0775b2d86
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
      name: kube-api-access-wwbgr
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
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
  - name: kube-api-access-wwbgr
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
    lastTransitionTime: '2026-12-30T03:35:37Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:35:36Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.106
  podIPs:
  - ip: 192.0.2.106
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:37Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: open
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:35:37Z'
  generateName: c-75b74c8646-
  labels:
    app: c
    pod-template-hash: 75b74c8646
  name: c-75b74c8646-jn8k8
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: c-75b74c8646
    uid: e49e2db6-0808-4391-8b05-df5ca4d5cc15
  resourceVersion: '2094'
  uid: c2801280-c726-4b5c-8ed3-8d51bbbfc0e3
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
      name: kube-api-access-gnv54
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext:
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
  - name: kube-api-access-gnv54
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
    lastTransitionTime: '2026-12-30T03:35:40Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:35:37Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.108
  podIPs:
  - ip: 192.0.2.108
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:40Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: open
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:35:38Z'
  generateName: d-6d79b59f5f-
  labels:
    app: d
    pod-template-hash: 6d79b59f5f
  name: d-6d79b59f5f-lzdf6
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: d-6d79b59f5f
    uid: 90c0432d-30ef-4f88-a3e8-c120f92834ce
  resourceVersion: '2104'
  uid: 16e91f78-6812-421f-95bc-0e78b8747c0b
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
      name: kube-api-access-ndmfp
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
  - name: kube-api-access-ndmfp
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
    lastTransitionTime: '2026-12-30T03:35:40Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:35:38Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.109
  podIPs:
  - ip: 192.0.2.109
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:40Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:23Z'
  labels:
    kubernetes.io/metadata.name: dep-fixed-seccomp
  name: dep-fixed-seccomp
  resourceVersion: '354'
  uid: 359ecd58-7925-43cb-8b2a-df7228dfb9e0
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
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T03:34:11Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:securityContext:
              f:seccompProfile:
                .: {}
                f:type: {}
    manager: kubectl-edit
    operation: Update
    time: '2026-12-30T03:35:33Z'
  name: a
  namespace: dep-fixed-seccomp
  resourceVersion: '2045'
  uid: afe13b09-de54-4f28-8820-71c3a249462a
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: a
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
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: a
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:17Z'
    lastUpdateTime: '2026-12-30T03:34:17Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:11Z'
    lastUpdateTime: '2026-12-30T03:35:38Z'
    message: ReplicaSet "a-547fc689b8" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T03:34:11Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:securityContext:
              f:seccompProfile:
                .: {}
                f:type: {}
    manager: kubectl-edit
    operation: Update
    time: '2026-12-30T03:35:34Z'
  name: b
  namespace: dep-fixed-seccomp
  resourceVersion: '2076'
  uid: a0347e7e-69d7-4446-b223-9d8c6d252d9b
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: b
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
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: b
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:17Z'
    lastUpdateTime: '2026-12-30T03:34:17Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:12Z'
    lastUpdateTime: '2026-12-30T03:35:39Z'
    message: ReplicaSet "b-65f68c4b9c" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T03:34:12Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:securityContext:
              f:seccompProfile:
                .: {}
                f:type: {}
    manager: kubectl-edit
    operation: Update
    time: '2026-12-30T03:35:37Z'
  name: c
  namespace: dep-fixed-seccomp
  resourceVersion: '2120'
  uid: 0ee8b038-7ea0-42ae-bb25-6007165546ae
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: c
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
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: c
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:18Z'
    lastUpdateTime: '2026-12-30T03:34:18Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:12Z'
    lastUpdateTime: '2026-12-30T03:35:41Z'
    message: ReplicaSet "c-75b74c8646" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T03:34:13Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:securityContext:
              f:seccompProfile:
                .: {}
                f:type: {}
    manager: kubectl-edit
    operation: Update
    time: '2026-12-30T03:35:38Z'
  name: d
  namespace: dep-fixed-seccomp
  resourceVersion: '2133'
  uid: f481dfe5-14af-4d61-b570-3d041a0cba8b
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: d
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
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: d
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:19Z'
    lastUpdateTime: '2026-12-30T03:34:19Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:13Z'
    lastUpdateTime: '2026-12-30T03:35:41Z'
    message: ReplicaSet "d-6d79b59f5f" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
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
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T03:35:33Z'
  generation: 1
  labels:
    app: a
    pod-template-hash: 547fc689b8
  name: a-547fc689b8
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: a
    uid: afe13b09-de54-4f28-8820-71c3a249462a
  resourceVersion: '2024'
  uid: d3f36234-e535-4e0e-bd07-eb4ce3e864d4
spec:
  replicas: 1
  selector:
    matchLabels:
      app: a
      pod-template-hash: 547fc689b8
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: a
        pod-template-hash: 547fc689b8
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:11Z'
  generation: 2
  labels:
    app: a
    pod-template-hash: 9964885db
  name: a-9964885db
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: a
    uid: afe13b09-de54-4f28-8820-71c3a249462a
  resourceVersion: '2042'
  uid: 35b317ff-5948-4248-9eed-2be1ac652fd8
spec:
  replicas: 0
  selector:
    matchLabels:
      app: a
      pod-template-hash: 9964885db
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: a
        pod-template-hash: 9964885db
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
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:12Z'
  generation: 2
  labels:
    app: b
    pod-template-hash: 599766bfb5
  name: b-599766bfb5
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: b
    uid: a0347e7e-69d7-4446-b223-9d8c6d252d9b
  resourceVersion: '2072'
  uid: fc3ed458-a4d8-4735-afaf-e26c2f19d760
spec:
  replicas: 0
  selector:
    matchLabels:
      app: b
      pod-template-hash: 599766bfb5
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: b
        pod-template-hash: 599766bfb5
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
  creationTimestamp: '2026-12-30T03:35:35Z'
  generation: 1
  labels:
    app: b
    pod-template-hash: 65f68c4b9c
  name: b-65f68c4b9c
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: b
    uid: a0347e7e-69d7-4446-b223-9d8c6d252d9b
  resourceVersion: '2047'
  uid: 9d2acbb4-2cc8-4ab7-b1d8-5fe48291853d
spec:
  replicas: 1
  selector:
    matchLabels:
      app: b
      pod-template-hash: 65f68c4b9c
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: b
        pod-template-hash: 65f68c4b9c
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:12Z'
  generation: 2
  labels:
    app: c
    pod-template-hash: 657b4b5f96
  name: c-657b4b5f96
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: c
    uid: 0ee8b038-7ea0-42ae-bb25-6007165546ae
  resourceVersion: '2118'
  uid: c9726538-ef92-4a45-8b4a-b3bf28f3ff7c
spec:
  replicas: 0
  selector:
    matchLabels:
      app: c
      pod-template-hash: 657b4b5f96
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: c
        pod-template-hash: 657b4b5f96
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
  creationTimestamp: '2026-12-30T03:35:37Z'
  generation: 1
  labels:
    app: c
    pod-template-hash: 75b74c8646
  name: c-75b74c8646
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: c
    uid: 0ee8b038-7ea0-42ae-bb25-6007165546ae
  resourceVersion: '2096'
  uid: e49e2db6-0808-4391-8b05-df5ca4d5cc15
spec:
  replicas: 1
  selector:
    matchLabels:
      app: c
      pod-template-hash: 75b74c8646
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: c
        pod-template-hash: 75b74c8646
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 0
status:
  availableReplicas: 1
  fullyLabeledReplicas: 1
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '1'
  creationTimestamp: '2026-12-30T03:34:13Z'
  generation: 2
  labels:
    app: d
    pod-template-hash: 5585ddcc87
  name: d-5585ddcc87
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: d
    uid: f481dfe5-14af-4d61-b570-3d041a0cba8b
  resourceVersion: '2131'
  uid: 94b19adf-d364-462b-8b95-bc241d8d0c55
spec:
  replicas: 0
  selector:
    matchLabels:
      app: d
      pod-template-hash: 5585ddcc87
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: d
        pod-template-hash: 5585ddcc87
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
  creationTimestamp: '2026-12-30T03:35:38Z'
  generation: 1
  labels:
    app: d
    pod-template-hash: 6d79b59f5f
  name: d-6d79b59f5f
  namespace: dep-fixed-seccomp
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: d
    uid: f481dfe5-14af-4d61-b570-3d041a0cba8b
  resourceVersion: '2107'
  uid: 90c0432d-30ef-4f88-a3e8-c120f92834ce
spec:
  replicas: 1
  selector:
    matchLabels:
      app: d
      pod-template-hash: 6d79b59f5f
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
      creationTimestamp: null
      labels:
        app: d
        pod-template-hash: 6d79b59f5f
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
      securityContext:
        seccompProfile:
          type: RuntimeDefault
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
  creationTimestamp: '2026-12-30T03:33:52Z'
  name: psp
  namespace: dep-fixed-seccomp
  resourceVersion: '648'
  uid: fca9e771-9455-417a-bb5e-ab4e6a415f4f
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:dep-fixed-seccomp
