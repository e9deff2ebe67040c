# A release has an unfinished Job that tolerates the control plane; the next upgrade changes only the Deployment.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T04:00:51Z'
  generateName: app-5fbf9ddd76-
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76-s77lp
  namespace: helm-job-immutable
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-5fbf9ddd76
    uid: c3d5009b-b063-4bbe-95f5-1f7779c65a2e
  resourceVersion: '463'
  uid: fdcfc3ed-8d66-4501-9eb9-eee60a362035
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
      name: kube-api-access-9nqd9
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
  - name: kube-api-access-9nqd9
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
    lastTransitionTime: '2026-12-30T04:00:51Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:00:51Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.4
  podIPs:
  - ip: 192.0.2.4
  qosClass: BestEffort
  startTime: '2026-12-30T04:00:51Z'
---
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: open
  creationTimestamp: '2026-12-30T04:00:51Z'
  generateName: import-
  labels:
    controller-uid: ee7ecbcd-fda5-4bc7-8f01-503a1d7ac3c1
    job-name: import
  name: import-x8bsb
  namespace: helm-job-immutable
  ownerReferences:
  - apiVersion: batch/v1
    blockOwnerDeletion: true
    controller: true
    kind: Job
    name: import
    uid: ee7ecbcd-fda5-4bc7-8f01-503a1d7ac3c1
  resourceVersion: '470'
  uid: b1b6e760-d4f3-466d-a358-16521ce5e312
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
      name: kube-api-access-pxppk
      readOnly: true
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  nodeName: old-2
  preemptionPolicy: PreemptLowerPriority
  priority: 0
  restartPolicy: Never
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
  - name: kube-api-access-pxppk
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
    lastTransitionTime: '2026-12-30T04:00:52Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T04:00:51Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.5
  podIPs:
  - ip: 192.0.2.5
  qosClass: BestEffort
  startTime: '2026-12-30T04:00:52Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T04:00:41Z'
  labels:
    kubernetes.io/metadata.name: helm-job-immutable
  name: helm-job-immutable
  resourceVersion: '353'
  uid: 08c88f46-0a21-449e-8f7d-f976dfc4fff9
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzdSVlczUGlPQlA5S3k1OXIwQnNNMlkrL0JZendURWhNSUhnMjdLMUpjc0tWdERGWlFtRG1jcC8zNUlUTHBtZGg5MnRXcDVRKy9UcDAwZFM2d2Zna0dIZ0FsaVdvQU1JZnhIQS9RRmVTQ1hWSHprdXFXaHdEbHhnbS9hZ2E5bmR2dmxzZm5GTjAzV3MzdUNyOVgvenE5M3ZwNkFES1B5SENUbW1XTFhRZGlGUlJVcEZCQWN1Q0xoVWtGSURDVlpxRU9nQXFhRGFTZUNDYzRtM0RrQUZySlNXeTdDQ09WUlEvLy9VVDQwcitjNXA5Y3llQ1RvQWxpUThCMnRiMDFDQnRzRGxPMG83UUdGV1VxaXdCTzV2WjY1ejhBWlMybXNnbzFweVd3OGtzVmVHTEd5UVRldnNWV3lTMk51alptZy9QcFVWakp6dG5IaDNhZXpKckU5Vkdqbm1pRmswOThmYkpGNFU4NDNZQkw1VFpORnFFUGpqUGJvdGo4Z1BYOXY0L1lRaS8xQW05dmc0SjdlSEVibmRJRHVVYVRRenMzNHcwT3RnNUtra1hyekN1ME9Sc0ZDaW8zZ0lSanArMitxWUU2OUE5N2NQd2NnejA4amFaLzdZVEo4L01QNVBPdG84VHliUmhHYjNqeC84ditLNjNRVDNzMzBhWFdIOFdaM3hSUUVqaHlKK25XdHVZR1FWcWIwYTZINVNteDd6KzRrelplR1hwTld6MmlYMlVFM3Q4UjU5RTRmcm1oa2JxL1Q1M2M5ei9INUJFYlBLakkxTkdBMTNpLzZrU096d0tZMG5aV1l2bnROb1ZtZHNvZjNhajRpcHBrOWxnWHdhcGZIa3FQRno0cEhXcjlHbi9Ybkk3T0FoaTBJemlSWkY3dCsxK2svMW9kYlpuNWdqZnVrNTkwT0YvRU9SKzZ2VFBsejI3ZDNIMTh4MnpDU2lPMTM3RXI5VmdVOVZFdVYwVHJ3bWpmSVM5UmNOWGpvVSsyUE5TYWRzVm1mTG9mWjY4UGgwenZ2cG5KenJOR2s4TTVONFlxNzhvWVRSekprVGI1N0dLVVVYTFdZYVR4U01uQ0wzYVoxdDh5YUpablRsaHcyTWh0dVZIV3F0VzNRVW04Y0xyNW5aQjRvK2ZMNCtWOU9sUjFPVzBxVC9OQWp1bkhwbHowUWFMYXpNWDUweHdjaXIwbmc3Q0h5blR2MlZRbXdvMDZWVDVkR0VJdWJRM0ErUFUwYnJxVzBWcUwrNDBxcjdITzdUZUZMay9yQ1pFMitNZlgxbUhoL0EyKzhkVUVPNjAxZnovYTVLVkdBR1Q2c1hRaytmM2pxQVFVNWVzRlRBQmQxdWQ4My9aeXpGcmtMWU5XQlozdnoxUXEvNVpUQzBHSGxUVzJ1K0pUeDNqVy90ekdHWXF6VS9qUnAzelExRHo0Y1d2ZWF5eEtpTlZiaWtCRUhwR3BaZVNrd3hVcUpxdnhrR2d3b1ZVNWhoS2o4aWhzNy9JREdNazdJVC9McWEvdEhQcVorVERlT3NRditRNEFvU2pxc0x2bXNRQmpmWU5TcThJVkpWVFE4Zm9CNnlQU1RZamVheUx0UlgzYjBIRks0WTRWQlBhYitDQ0gvSEZSSDVFaVBCYytrYTVwci9DNjh6N2NpVjJST1IvZEpsd2twUnFTdWpmN0xxdjIyOXdsTEJTbjBYbEtER05XYTR4dFhmdCtVREp5aXVXdGkxS3Z6eWdwRnlqWmxZb2dMbk80b3ZNcmE0Y1EwdWN0eXRCTVc5N1M3REZjY0t5eDRSTnd4S2RSRmhHS0xVN0tKeWpic0RrVXF1K2ZVRGFIWGExMHlXRU9rbnJjQ1VkVjlGMWlXTTdSVE1LQVp2ZndZQUFQLy9WMWh6SVF3SUFBQT0=
kind: Secret
metadata:
  creationTimestamp: '2026-12-30T04:00:51Z'
  labels:
    modifiedAt: '1798603251'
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
    time: '2026-12-30T04:00:51Z'
  name: sh.helm.release.v1.app.v1
  namespace: helm-job-immutable
  resourceVersion: '419'
  uid: 96e8f6d6-f3e1-4c70-9a85-e00be4985ae9
type: helm.sh/release.v1
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  annotations:
    deployment.kubernetes.io/desired-replicas: '1'
    deployment.kubernetes.io/max-replicas: '2'
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-job-immutable
  creationTimestamp: '2026-12-30T04:00:51Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 5fbf9ddd76
  name: app-5fbf9ddd76
  namespace: helm-job-immutable
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: f458988b-1635-43bf-84b7-ca4f31cbe234
  resourceVersion: '471'
  uid: c3d5009b-b063-4bbe-95f5-1f7779c65a2e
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
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-job-immutable
  creationTimestamp: '2026-12-30T04:00:51Z'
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
    time: '2026-12-30T04:00:51Z'
  name: app
  namespace: helm-job-immutable
  resourceVersion: '475'
  uid: f458988b-1635-43bf-84b7-ca4f31cbe234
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
  - lastTransitionTime: '2026-12-30T04:00:52Z'
    lastUpdateTime: '2026-12-30T04:00:52Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T04:00:51Z'
    lastUpdateTime: '2026-12-30T04:00:52Z'
    message: ReplicaSet "app-5fbf9ddd76" has successfully progressed.
    reason: NewReplicaSetAvailable
    status: 'True'
    type: Progressing
  observedGeneration: 1
  readyReplicas: 1
  replicas: 1
  updatedReplicas: 1
---
apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-job-immutable
  creationTimestamp: '2026-12-30T04:00:51Z'
  labels:
    app.kubernetes.io/managed-by: Helm
  managedFields:
  - apiVersion: batch/v1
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
        f:backoffLimit: {}
        f:completions: {}
        f:parallelism: {}
        f:template:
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
            f:tolerations: {}
    manager: helm
    operation: Update
    time: '2026-12-30T04:00:51Z'
  name: import
  namespace: helm-job-immutable
  resourceVersion: '430'
  uid: ee7ecbcd-fda5-4bc7-8f01-503a1d7ac3c1
spec:
  backoffLimit: 6
  completions: 1
  parallelism: 1
  selector:
    matchLabels:
      controller-uid: ee7ecbcd-fda5-4bc7-8f01-503a1d7ac3c1
  template:
    metadata:
      creationTimestamp: null
      labels:
        controller-uid: ee7ecbcd-fda5-4bc7-8f01-503a1d7ac3c1
        job-name: import
    spec:
      containers:
      - image: registry.example.com/app:1
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 0
      tolerations:
      - effect: NoSchedule
        key: node-role.kubernetes.io/master
        operator: Exists
status:
  active: 1
  startTime: '2026-12-30T04:00:51Z'
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  annotations:
    seccomp.security.alpha.kubernetes.io/allowedProfileNames: '*'
  creationTimestamp: '2026-12-30T04:00:41Z'
  name: open
  resourceVersion: '331'
  uid: 0f4f1fb1-302b-497b-bddc-974af089ee4d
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
  creationTimestamp: '2026-12-30T04:00:42Z'
  name: psp
  namespace: helm-job-immutable
  resourceVersion: '392'
  uid: 290a6bab-5ba0-4ca5-a055-056c7ca486f0
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-open
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:helm-job-immutable
