# Flux applies the unchanged manifest; the pods have a restore hook.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T03:34:52Z'
  generateName: app-68ff9959c-
  labels:
    app: app
    pod-template-hash: 68ff9959c
  name: app-68ff9959c-t6f57
  namespace: gitops-reconciles
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-68ff9959c
    uid: 4afd6956-2644-4206-b6f1-250981a4bd84
  resourceVersion: '1465'
  uid: a567aeea-d4b6-48df-b959-b8ce85a4ed0c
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
      name: kube-api-access-7j54p
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-0
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 0
  tolerations:
  - effect: NoSchedule
    key: node-role.kubernetes.io/master
    operator: Exists
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: kube-api-access-7j54p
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
    lastTransitionTime: '2026-12-30T03:34:53Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:52Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.64
  podIPs:
  - ip: 192.0.2.64
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:53Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T03:34:52Z'
  generateName: app-68ff9959c-
  labels:
    app: app
    pod-template-hash: 68ff9959c
  name: app-68ff9959c-vhmbm
  namespace: gitops-reconciles
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-68ff9959c
    uid: 4afd6956-2644-4206-b6f1-250981a4bd84
  resourceVersion: '1474'
  uid: 98108a29-e7ab-4fe5-990b-00ff64175acc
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
      name: kube-api-access-n2dwx
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  terminationGracePeriodSeconds: 0
  tolerations:
  - effect: NoSchedule
    key: node-role.kubernetes.io/master
    operator: Exists
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: kube-api-access-n2dwx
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
    lastTransitionTime: '2026-12-30T03:34:54Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:52Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.65
  podIPs:
  - ip: 192.0.2.65
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:54Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:36Z'
  labels:
    kubernetes.io/metadata.name: gitops-reconciles
  name: gitops-reconciles
  resourceVersion: '531'
  uid: 6c7c2a34-1319-4958-92a6-33928cbaafee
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
  labels:
    kustomize.toolkit.fluxcd.io/name: apps
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          f:kustomize.toolkit.fluxcd.io/name: {}
      f:spec:
        f:replicas: {}
        f:selector: {}
        f:template:
          f:metadata:
            f:annotations:
              f:init.hook.restore.velero.io/command: {}
              f:init.hook.restore.velero.io/container-image: {}
              f:init.hook.restore.velero.io/container-name: {}
            f:labels:
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"app"}:
                .: {}
                f:image: {}
                f:name: {}
            f:terminationGracePeriodSeconds: {}
            f:tolerations: {}
    manager: kustomize-controller
    operation: Apply
    time: '2026-12-30T03:34:52Z'
  name: app
  namespace: gitops-reconciles
  resourceVersion: '1478'
  uid: 866b8ad4-11be-4eb8-ba66-231e04f4b253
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
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
status:
  availableReplicas: 2
  conditions:
  - lastTransitionTime: '2026-12-30T03:34:54Z'
    lastUpdateTime: '2026-12-30T03:34:54Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:52Z'
    lastUpdateTime: '2026-12-30T03:34:54Z'
    message: ReplicaSet "app-68ff9959c" has successfully progressed.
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
    pod-template-hash: 68ff9959c
  name: app-68ff9959c
  namespace: gitops-reconciles
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 866b8ad4-11be-4eb8-ba66-231e04f4b253
  resourceVersion: '1475'
  uid: 4afd6956-2644-4206-b6f1-250981a4bd84
spec:
  replicas: 2
  selector:
    matchLabels:
      app: app
      pod-template-hash: 68ff9959c
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      creationTimestamp: null
      labels:
        app: app
        pod-template-hash: 68ff9959c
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
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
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
  creationTimestamp: '2026-12-30T03:33:57Z'
  name: psp
  namespace: gitops-reconciles
  resourceVersion: '683'
  uid: 2f9bf382-19a2-41fb-a590-a10b98b5fbe2
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:gitops-reconciles
