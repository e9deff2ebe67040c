# The case sts-fixed-toleration, with a file-system backup. A real kubelet loses the files only under podManagementPolicy: Parallel.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T04:01:02Z'
  generateName: db-
  labels:
    app: db
    controller-revision-hash: db-55d894ddcd
    statefulset.kubernetes.io/pod-name: db-0
  name: db-0
  namespace: files-lost
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: db
    uid: 01c716aa-80b1-4049-9a97-f47a767927a9
  resourceVersion: '756'
  uid: 0adf5041-c9ca-4172-8fa8-194bf8eb687f
spec:
  containers:
  - image: registry.example.com/app:1
    imagePullPolicy: IfNotPresent
    name: app
    resources: {}
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /data
      name: data
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-dbq4d
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostname: db-0
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Always
  schedulerName: default-scheduler
  securityContext: {}
  serviceAccount: default
  serviceAccountName: default
  subdomain: db
  terminationGracePeriodSeconds: 0
  tolerations:
  - effect: NoSchedule
    key: node-role.kubernetes.io/master
    operator: Exists
  - effect: NoSchedule
    key: node-role.kubernetes.io/control-plane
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
  - emptyDir: {}
    name: data
  - name: kube-api-access-dbq4d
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
    lastTransitionTime: '2026-12-30T04:01:03Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:01:02Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.23
  podIPs:
  - ip: 192.0.2.23
  qosClass: BestEffort
  startTime: '2026-12-30T04:01:03Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T04:00:41Z'
  labels:
    kubernetes.io/metadata.name: files-lost
  name: files-lost
  resourceVersion: '345'
  uid: e06b7690-8297-4f17-a5e0-4803c02f3a39
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
      metadata:
        creationTimestamp: null
        labels:
          app: db
      spec:
        containers:
        - image: registry.example.com/app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /data
            name: data
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - effect: NoSchedule
          key: node-role.kubernetes.io/master
          operator: Exists
        - effect: NoSchedule
          key: node-role.kubernetes.io/control-plane
          operator: Exists
        volumes:
        - emptyDir: {}
          name: data
kind: ControllerRevision
metadata:
  creationTimestamp: '2026-12-30T04:01:02Z'
  labels:
    app: db
    controller.kubernetes.io/hash: 55d894ddcd
  name: db-55d894ddcd
  namespace: files-lost
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: db
    uid: 01c716aa-80b1-4049-9a97-f47a767927a9
  resourceVersion: '588'
  uid: 07555a5b-e1f2-44c3-96f5-97d75f32e0cb
revision: 2
---
apiVersion: apps/v1
data:
  spec:
    template:
      $patch: replace
      metadata:
        creationTimestamp: null
        labels:
          app: db
      spec:
        containers:
        - image: registry.example.com/app:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
          volumeMounts:
          - mountPath: /data
            name: data
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 0
        tolerations:
        - effect: NoSchedule
          key: node-role.kubernetes.io/master
          operator: Exists
        volumes:
        - emptyDir: {}
          name: data
kind: ControllerRevision
metadata:
  creationTimestamp: '2026-12-30T04:00:51Z'
  labels:
    app: db
    controller.kubernetes.io/hash: '5745656646'
  name: db-5745656646
  namespace: files-lost
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: StatefulSet
    name: db
    uid: 01c716aa-80b1-4049-9a97-f47a767927a9
  resourceVersion: '401'
  uid: 698a2f12-627f-4235-86b6-bf8489e3f1a2
revision: 1
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  creationTimestamp: '2026-12-30T04:00:51Z'
  generation: 2
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:template:
          f:spec:
            f:tolerations: {}
    manager: kubectl-edit
    operation: Update
    time: '2026-12-30T04:01:02Z'
  name: db
  namespace: files-lost
  resourceVersion: '760'
  uid: 01c716aa-80b1-4049-9a97-f47a767927a9
spec:
  podManagementPolicy: OrderedReady
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: db
  serviceName: db
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: db
    spec:
      containers:
      - image: registry.example.com/app:1
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
        volumeMounts:
        - mountPath: /data
          name: data
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      volumes:
      - emptyDir: {}
        name: data
  updateStrategy:
    rollingUpdate:
      partition: 0
    type: RollingUpdate
status:
  collisionCount: 0
  currentReplicas: 1
  currentRevision: db-55d894ddcd
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updateRevision: db-55d894ddcd
  updatedReplicas: 1
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: '2026-12-30T04:00:42Z'
  name: psp
  namespace: files-lost
  resourceVersion: '390'
  uid: e9dcc235-ce7f-48cf-a9aa-407c829ac685
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:files-lost
