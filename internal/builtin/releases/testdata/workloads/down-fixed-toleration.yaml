# The owner added the old toleration beforehand.
# From 1.34 onto 1.24. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
  creationTimestamp: '2026-12-30T04:10:51Z'
  generateName: a-7db6697847-
  generation: 1
  labels:
    app: a
    pod-template-hash: 7db6697847
  name: a-7db6697847-djg7j
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: a-7db6697847
    uid: 9591def2-6b0d-492a-b90f-89ec1bf92d82
  resourceVersion: '608'
  uid: 8a4d5574-9079-4e0f-adcd-4298f2c52aa7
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
      name: kube-api-access-6h4f9
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-1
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
    key: node-role.kubernetes.io/control-plane
    operator: Exists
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
  - name: kube-api-access-6h4f9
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
    lastTransitionTime: '2026-12-30T04:10:52Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:10:51Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.22
  podIPs:
  - ip: 192.0.2.22
  qosClass: BestEffort
  startTime: '2026-12-30T04:10:52Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
  creationTimestamp: '2026-12-30T04:10:51Z'
  generateName: b-f8bd9cf6d-
  generation: 1
  labels:
    app: b
    pod-template-hash: f8bd9cf6d
  name: b-f8bd9cf6d-xjfdn
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: b-f8bd9cf6d
    uid: 88c81792-0266-499f-9bbd-2f09d2903df4
  resourceVersion: '615'
  uid: cad44afb-105b-4508-8e8b-873bb1ae1c84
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
      name: kube-api-access-zbwwp
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-1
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
    key: node-role.kubernetes.io/control-plane
    operator: Exists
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
  - name: kube-api-access-zbwwp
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
    lastTransitionTime: '2026-12-30T04:10:52Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:10:51Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.23
  podIPs:
  - ip: 192.0.2.23
  qosClass: BestEffort
  startTime: '2026-12-30T04:10:52Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
  creationTimestamp: '2026-12-30T04:10:51Z'
  generateName: c-7cbb6b9b69-
  generation: 1
  labels:
    app: c
    pod-template-hash: 7cbb6b9b69
  name: c-7cbb6b9b69-dm447
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: c-7cbb6b9b69
    uid: 63e0e501-fcdd-4c75-921e-8af6f5215af7
  resourceVersion: '623'
  uid: 0bd24a99-617d-4dbc-9c62-671abb9a5182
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
      name: kube-api-access-tnvcw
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
    key: node-role.kubernetes.io/control-plane
    operator: Exists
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
  - name: kube-api-access-tnvcw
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
    lastTransitionTime: '2026-12-30T04:10:52Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:10:51Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.24
  podIPs:
  - ip: 192.0.2.24
  qosClass: BestEffort
  startTime: '2026-12-30T04:10:52Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    init.hook.restore.velero.io/command: '["/load"]'
    init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
    init.hook.restore.velero.io/container-name: load-dump
  creationTimestamp: '2026-12-30T04:10:51Z'
  generateName: d-64dfbf95c8-
  generation: 1
  labels:
    app: d
    pod-template-hash: 64dfbf95c8
  name: d-64dfbf95c8-hz779
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: d-64dfbf95c8
    uid: 1490a8a2-3495-40ed-9d70-5f7b46fdc2a6
  resourceVersion: '629'
  uid: 3022b2e6-afca-4711-a33f-91534708c7fa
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
      name: kube-api-access-6h9br
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-1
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
    key: node-role.kubernetes.io/control-plane
    operator: Exists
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
  - name: kube-api-access-6h9br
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
    lastTransitionTime: '2026-12-30T04:10:52Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:10:51Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.25
  podIPs:
  - ip: 192.0.2.25
  qosClass: BestEffort
  startTime: '2026-12-30T04:10:52Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T04:10:39Z'
  labels:
    kubernetes.io/metadata.name: down-fixed-toleration
  name: down-fixed-toleration
  resourceVersion: '271'
  uid: 175650ba-fa11-43a2-8582-3f8fd1f35f15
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
  creationTimestamp: '2026-12-30T04:10:39Z'
  generation: 2
  labels:
    app: a
    pod-template-hash: 674fdc8665
  name: a-674fdc8665
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: a
    uid: c1b3d1b9-9487-4531-b383-96dde2c1d46c
  resourceVersion: '655'
  uid: a2efb449-19d6-447a-aa3c-be770e4c166c
spec:
  replicas: 0
  selector:
    matchLabels:
      app: a
      pod-template-hash: 674fdc8665
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: a
        pod-template-hash: 674fdc8665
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:51Z'
  generation: 1
  labels:
    app: a
    pod-template-hash: 7db6697847
  name: a-7db6697847
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: a
    uid: c1b3d1b9-9487-4531-b383-96dde2c1d46c
  resourceVersion: '614'
  uid: 9591def2-6b0d-492a-b90f-89ec1bf92d82
spec:
  replicas: 1
  selector:
    matchLabels:
      app: a
      pod-template-hash: 7db6697847
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: a
        pod-template-hash: 7db6697847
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:39Z'
  generation: 2
  labels:
    app: b
    pod-template-hash: 679fd8df8d
  name: b-679fd8df8d
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: b
    uid: 20630c03-22ec-4c2e-9b5b-663bdde3a580
  resourceVersion: '660'
  uid: 23ec2fdc-7d79-45ec-acd8-a5d75305709b
spec:
  replicas: 0
  selector:
    matchLabels:
      app: b
      pod-template-hash: 679fd8df8d
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: b
        pod-template-hash: 679fd8df8d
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:51Z'
  generation: 1
  labels:
    app: b
    pod-template-hash: f8bd9cf6d
  name: b-f8bd9cf6d
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: b
    uid: 20630c03-22ec-4c2e-9b5b-663bdde3a580
  resourceVersion: '618'
  uid: 88c81792-0266-499f-9bbd-2f09d2903df4
spec:
  replicas: 1
  selector:
    matchLabels:
      app: b
      pod-template-hash: f8bd9cf6d
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: b
        pod-template-hash: f8bd9cf6d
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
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
    deployment.kubernetes.io/revision: '2'
  creationTimestamp: '2026-12-30T04:10:51Z'
  generation: 1
  labels:
    app: c
    pod-template-hash: 7cbb6b9b69
  name: c-7cbb6b9b69
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: c
    uid: b9147e65-812d-40dd-bb9e-1b9655af1e88
  resourceVersion: '633'
  uid: 63e0e501-fcdd-4c75-921e-8af6f5215af7
spec:
  replicas: 1
  selector:
    matchLabels:
      app: c
      pod-template-hash: 7cbb6b9b69
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: c
        pod-template-hash: 7cbb6b9b69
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:39Z'
  generation: 2
  labels:
    app: c
    pod-template-hash: 866c4f4f9
  name: c-866c4f4f9
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: c
    uid: b9147e65-812d-40dd-bb9e-1b9655af1e88
  resourceVersion: '661'
  uid: f3c83713-3f71-4f83-be23-40c4f37abe2f
spec:
  replicas: 0
  selector:
    matchLabels:
      app: c
      pod-template-hash: 866c4f4f9
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: c
        pod-template-hash: 866c4f4f9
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:39Z'
  generation: 2
  labels:
    app: d
    pod-template-hash: 64477f7cfd
  name: d-64477f7cfd
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: d
    uid: 6715e98e-4f35-48ba-ba1f-59791e2c58d5
  resourceVersion: '664'
  uid: 910435a0-07a8-442b-b7f0-99fc9e8b9bc5
spec:
  replicas: 0
  selector:
    matchLabels:
      app: d
      pod-template-hash: 64477f7cfd
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: d
        pod-template-hash: 64477f7cfd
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:51Z'
  generation: 1
  labels:
    app: d
    pod-template-hash: 64dfbf95c8
  name: d-64dfbf95c8
  namespace: down-fixed-toleration
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: d
    uid: 6715e98e-4f35-48ba-ba1f-59791e2c58d5
  resourceVersion: '636'
  uid: 1490a8a2-3495-40ed-9d70-5f7b46fdc2a6
spec:
  replicas: 1
  selector:
    matchLabels:
      app: d
      pod-template-hash: 64dfbf95c8
  template:
    metadata:
      annotations:
        init.hook.restore.velero.io/command: '["/load"]'
        init.hook.restore.velero.io/container-image: registry.example.com/load-dump:1
        init.hook.restore.velero.io/container-name: load-dump
      labels:
        app: d
        pod-template-hash: 64dfbf95c8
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
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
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
  creationTimestamp: '2026-12-30T04:10:39Z'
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
    time: '2026-12-30T04:10:51Z'
  name: a
  namespace: down-fixed-toleration
  resourceVersion: '662'
  uid: c1b3d1b9-9487-4531-b383-96dde2c1d46c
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
      securityContext: {}
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T04:10:40Z'
    lastUpdateTime: '2026-12-30T04:10:40Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T04:10:39Z'
    lastUpdateTime: '2026-12-30T04:10:52Z'
    message: ReplicaSet "a-7db6697847" has successfully progressed.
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
  creationTimestamp: '2026-12-30T04:10:39Z'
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
    time: '2026-12-30T04:10:51Z'
  name: b
  namespace: down-fixed-toleration
  resourceVersion: '665'
  uid: 20630c03-22ec-4c2e-9b5b-663bdde3a580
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
      securityContext: {}
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T04:10:40Z'
    lastUpdateTime: '2026-12-30T04:10:40Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T04:10:39Z'
    lastUpdateTime: '2026-12-30T04:10:52Z'
    message: ReplicaSet "b-f8bd9cf6d" has successfully progressed.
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
  creationTimestamp: '2026-12-30T04:10:39Z'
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
    time: '2026-12-30T04:10:51Z'
  name: c
  namespace: down-fixed-toleration
  resourceVersion: '666'
  uid: b9147e65-812d-40dd-bb9e-1b9655af1e88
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
      securityContext: {}
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T04:10:41Z'
    lastUpdateTime: '2026-12-30T04:10:41Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T04:10:39Z'
    lastUpdateTime: '2026-12-30T04:10:52Z'
    message: ReplicaSet "c-7cbb6b9b69" has successfully progressed.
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
  creationTimestamp: '2026-12-30T04:10:39Z'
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
    time: '2026-12-30T04:10:51Z'
  name: d
  namespace: down-fixed-toleration
  resourceVersion: '667'
  uid: 6715e98e-4f35-48ba-ba1f-59791e2c58d5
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
      securityContext: {}
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/control-plane
        operator: Exists
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
status:
  availableReplicas: 1
  conditions:
  - lastTransitionTime: '2026-12-30T04:10:41Z'
    lastUpdateTime: '2026-12-30T04:10:41Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T04:10:40Z'
    lastUpdateTime: '2026-12-30T04:10:52Z'
    message: ReplicaSet "d-64dfbf95c8" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
