# The owner took a capability out of a ReplicationController's template.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T03:34:59Z'
  generateName: app-
  labels:
    app: app
  name: app-kb6p8
  namespace: rc-edited
  ownerReferences:
  - apiVersion: v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicationController
    name: app
    uid: 3dac604e-968e-4c87-adc1-d36bda86b623
  resourceVersion: '1610'
  uid: 7a0b30ed-553a-4494-8c2c-8cba33be5ba6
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
      name: kube-api-access-hg77b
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
  - effect: NoExecute
    key: node.kubernetes.io/not-ready
    operator: Exists
    tolerationSeconds: 300
  - effect: NoExecute
    key: node.kubernetes.io/unreachable
    operator: Exists
    tolerationSeconds: 300
  volumes:
  - name: kube-api-access-hg77b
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
    lastTransitionTime: '2026-12-30T03:35:02Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:59Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.71
  podIPs:
  - ip: 192.0.2.71
  qosClass: BestEffort
  startTime: '2026-12-30T03:35:02Z'
---
apiVersion: v1
kind: ReplicationController
metadata:
  creationTimestamp: '2026-12-30T03:34:58Z'
  generation: 2
  labels:
    app: app
  name: app
  namespace: rc-edited
  resourceVersion: '2267'
  uid: 3dac604e-968e-4c87-adc1-d36bda86b623
spec:
  replicas: 1
  selector:
    app: app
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
  fullyLabeledReplicas: 1
  observedGeneration: 2
  readyReplicas: 1
  replicas: 1
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:38Z'
  labels:
    kubernetes.io/metadata.name: rc-edited
  name: rc-edited
  resourceVersion: '566'
  uid: e96ae6f5-1e6b-44ae-9ce6-09163c62eca1
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: '2026-12-30T03:33:58Z'
  name: psp
  namespace: rc-edited
  resourceVersion: '690'
  uid: 32e314f0-a0ab-40c7-8fec-33ca8675fe62
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:rc-edited
