# The policy's default AppArmor profile is written into the template, and the next release renames its container, applied by helm.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    container.apparmor.security.beta.kubernetes.io/app: runtime/default
    kubernetes.io/psp: armored
  creationTimestamp: '2026-12-30T03:34:41Z'
  generateName: app-5fbf9ddd76-
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76-89wc9
  namespace: helm-rename-container
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5fbf9ddd76
    uid: f178595e-bef7-46b4-a579-5473ee57da8e
  resourceVersion: '1315'
  uid: 8dd1468d-6d04-4c8c-b31b-4a7036292917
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
      name: kube-api-access-klmlt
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
  - name: kube-api-access-klmlt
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
    lastTransitionTime: '2026-12-30T03:34:42Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:41Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.51
  podIPs:
  - ip: 192.0.2.51
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:42Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:33Z'
  labels:
    kubernetes.io/metadata.name: helm-rename-container
  name: helm-rename-container
  resourceVersion: '496'
  uid: b5df09c4-fa01-4a3c-9bb3-f666712395e7
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVFhYT2pOaFQ5S3hyMUZUc2dCM2VpbVgwdzNqWEdtMDI2M2dRTWRhY2poQUpLSktGQjhsZDI4dDg3SXJIanRIMVpucmhINTU1N3JuVHZUNmlJWkJCRG9qWDBJRmNQTGNRLzRRUHZqUDI3WWxxMEIxWkJESkdQeG9NQURVYituVC9DbzB0OEdReFJFRjZHS0J6L1hrQVBDdktMQ1JVVHpQYlVQakMwNDlyeVZrRU1FMlVzRVFMUVZtcEhnaDQwbHRpTmdSaWVTcng0a0Rha3M4NnVaSlpVeEJMMy82R2ZMZXZNcTJZdzlJYys5Q0RSUEQyQlcrUmtSRXVmSUZZYklUeG9tZFNDV0dZZy92T2tkUUl2aUJEREE1SENXZTdyd1h3VjZWU21CNHJFdG54czYzd1Y3ZWpoQ24zN3JqdVNoVSszUFBwU3JDSlRqb1F0c3RDZnlrQlU4ZXdwWHkyYjI3cXRremhzeXV4K25NU3pIWjNvWnhxbmp6MCtYd2dhNzNXT1pzKzNmTEtmOGtsTlVXcUs3TVl2UjhuWXhjazBzdmxxK1VpKzdKdGNwb1krdDErVHFjTW52WTliSGpWMFB2bWFUQ08veUlKZEdjLzg0dTZORS8vTFI1OFhtVHhiaUhMKzdVMy8vN1FtZFRLLzJSWFpHU2UrMlpacTJaQXNGRlNkNS9vMXlZS21RUGRqMTArQnhITTFYNFRYTXIzTWV6LzNteHhkMldzMDI5SFA3ZjY4WmlsbnRyaDd2YzhUUGw4S0tnTmR5cGxQc3F2TmNyUm9jcFIrTDFZTFhhTGxYWkhkYkV1NWRQZTFtOWFmUHNHWHZ6eTRKV0xqbnZQMWZRMXRtQ1RINklHTDQ5R0xCeVZSL0lFWkN6RWNEQVpyOVJ2NDBXNDZ5akFnV2wvOGR3alc2bjJZZW82NTJBWnI5Y1JWaGNIbmZrNGxVM2F0anVPSjF3b0FOMU05ZTYyTVpyVEhPcVlGcDhSZ0VMalFNTUdvYmJ2K0RBQkpMRzJ1U2NtRWVVT0F5MzhUQWVEbzdFZy9yK1krOFRIMVl6SUFKeGZ1bzYyeWhDdld2Zk1IZ0V0U013dzZWbk5qdThPUTdZbGJ6Q0Z0NVlYVEN0Nmx6N3A3QlN6ckpGZkViWGJjRWNyK1lCMXZxeCtNdHFveUdQaHJkYjZtZ2Rmdm5OR0V1c1ZybUpDRGpqbG9jSElHWC80SkFBRC8vMHJuM3NPMUJBQUE=
kind: Secret
metadata:
  creationTimestamp: '2026-12-30T03:34:41Z'
  labels:
    modifiedAt: '1798601681'
    name: app
    owner: helm
    status: deployed
    version: '1'
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:release: {}
      f:metadata:
        f:labels:
          .: {}
          f:modifiedAt: {}
          f:name: {}
          f:owner: {}
          f:status: {}
          f:version: {}
      f:type: {}
    manager: Helm
    operation: Update
    time: '2026-12-30T03:34:41Z'
  name: sh.helm.release.v1.app.v1
  namespace: helm-rename-container
  resourceVersion: '1301'
  uid: f77a6d9e-78ec-4b27-bc38-dc84ab1969d6
type: helm.sh/release.v1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-rename-container
  creationTimestamp: '2026-12-30T03:34:41Z'
  generation: 1
  labels:
    app.kubernetes.io/managed-by: Helm
  managedFields:
  - apiVersion: apps/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:meta.helm.sh/release-name: {}
          f:meta.helm.sh/release-namespace: {}
        f:labels:
          .: {}
          f:app.kubernetes.io/managed-by: {}
      f:spec:
        f:progressDeadlineSeconds: {}
        f:replicas: {}
        f:revisionHistoryLimit: {}
        f:selector: {}
        f:strategy:
          f:rollingUpdate:
            .: {}
            f:maxSurge: {}
            f:maxUnavailable: {}
          f:type: {}
        f:template:
          f:metadata:
            f:labels:
              .: {}
              f:app: {}
          f:spec:
            f:containers:
              k:{"name":"app"}:
                .: {}
                f:image: {}
                f:imagePullPolicy: {}
                f:name: {}
                f:resources: {}
                f:terminationMessagePath: {}
                f:terminationMessagePolicy: {}
            f:dnsPolicy: {}
            f:restartPolicy: {}
            f:schedulerName: {}
            f:securityContext: {}
            f:terminationGracePeriodSeconds: {}
    manager: helm
    operation: Update
    time: '2026-12-30T03:34:41Z'
  name: app
  namespace: helm-rename-container
  resourceVersion: '1317'
  uid: 2836a8c4-1136-4629-8d11-fa2a5d2b6fed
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
  - lastTransitionTime: '2026-12-30T03:34:42Z'
    lastUpdateTime: '2026-12-30T03:34:42Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:41Z'
    lastUpdateTime: '2026-12-30T03:34:42Z'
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
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-rename-container
  creationTimestamp: '2026-12-30T03:34:41Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76
  namespace: helm-rename-container
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: 2836a8c4-1136-4629-8d11-fa2a5d2b6fed
  resourceVersion: '1316'
  uid: f178595e-bef7-46b4-a579-5473ee57da8e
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
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  annotations:
    apparmor.security.beta.kubernetes.io/allowedProfileNames: runtime/default
    apparmor.security.beta.kubernetes.io/defaultProfileName: runtime/default
  creationTimestamp: '2026-12-30T03:33:20Z'
  name: armored
  resourceVersion: '336'
  uid: d3d7e1ee-22f2-4b33-ab94-3aa0cd9b7c30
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
  creationTimestamp: '2026-12-30T03:33:56Z'
  name: psp
  namespace: helm-rename-container
  resourceVersion: '676'
  uid: 17cea3c1-e480-41fb-8c42-bd9e0f462766
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-armored
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:helm-rename-container
