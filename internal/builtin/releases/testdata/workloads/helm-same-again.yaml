# The unchanged manifest, which drops NET_RAW where the policy dropped ALL, applied by helm.
# From 1.21 onto 1.34. The objects are as the backup holds them.
apiVersion: v1
kind: Pod
metadata:
  annotations:
    kubernetes.io/psp: tight
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  creationTimestamp: '2026-12-30T03:34:45Z'
  generateName: app-8659867b5d-
  labels:
    app: app
    pod-template-hash: 8659867b5d
  name: app-8659867b5d-ndmxz
  namespace: helm-same-again
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: ReplicaSet
    name: app-8659867b5d
    uid: 8b3bd541-4e75-4b11-b22a-de59dce6224b
  resourceVersion: '1369'
  uid: 1cc14437-90f3-47dc-a265-60e79aac1ebc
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
        - NET_RAW
      runAsUser: 1000
    terminationMessagePath: /dev/termination-log
    terminationMessagePolicy: File
    volumeMounts:
    - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
      name: kube-api-access-jzt7g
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
  - name: kube-api-access-jzt7g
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
    lastTransitionTime: '2026-12-30T03:34:46Z'
    status: 'True'
    type: Ready
  - lastProbeTime: null
    lastTransitionTime: '2026-12-30T03:34:45Z'
    status: 'True'
    type: PodScheduled
  phase: Running
  podIP: 192.0.2.60
  podIPs:
  - ip: 192.0.2.60
  qosClass: BestEffort
  startTime: '2026-12-30T03:34:46Z'
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: '2026-12-30T03:33:34Z'
  labels:
    kubernetes.io/metadata.name: helm-same-again
  name: helm-same-again
  resourceVersion: '504'
  uid: e550613c-29e8-45f5-8c33-d43261693b57
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLzVSVTMzT3FPQlQrVnpMWlY3V0l4YnZ5SnJZZ3RyVjdiUXZDdW5NbmhCU2lTY2lRK1BOTy8vZWRVTFcyM1pmbGlmT2Q3M3puUytiay9JWUNjUUpkaUtTRUxVakZhd1hkMy9DVjFrci95b2xrMVo3azBJVzJaZmZiWGJ2ZHM1NnRudHU3ZHErZGp0UDcwZjloTzlhZktXeEJodjVuUVU0WTBRMjFDUlN1cWRTMEV0Q0ZvVkFhTVFad3hhVWh3UlpVR3VtMWdpNDh0M2hyUVZ5aVdodTduR2lVSTQzTS82ZnpiRWl0M2pXN0hhdGp3UlpFa2tabmNHTWJHVmJoRlhURm1yRVcxSVJMaGpSUjBQMzdySFVHcnhCam5UM2l6Rmh1K3NGazdzbUlSM3RzczAyMnJJcGs3bTN4Zm1BLy9KUTFpcDNWSS9WdTA3bW5zaDdUYWV4WUk5NWxlZUN2a3Ztc2ZDeXFJZ3ljTW90ZittSGdiL0ZRSG5BUUxSdDhQR0U0Mk1uRTlnK1BkTGdiMFdHQjdVaWw4ZFRLZW1IZnhPSEkwOGw4dGtTM3V6TGhrY0tINmk0Y0dYelkrSGlrWG9uSHc3dHc1RmxwM04xbWdXK2x6MGRPOE1WSFUrZXBKSjZ3YlB4dzFQOHZyV0VSanFmYk5MN2dCTk5OSm1ZbGloMkd4V1d0VmFDNFc2YjJTOStjSjdYWklSOVBuSHNlWFNlTm41ZDFZZy8wdmUxdjhVMjF1K3laY1YrbnorLzNlWWxqTzFybTg0bk14K3dtc3gwcm5aZldoLytqWDl2Zkp2RkVaZ0d6VUJ3ZHZ1YkRrYmZDZkxEOWpnOTFlT3Y0a1Q5NCtobmg4MTNtUWJUUFlyWk81ak9aMmM0WWMzK1pSaDdEbkcxU2Y4b1NlN0JPeHcvOThHWjRCOS8rYWNFTlltc3pRdTh6cFhCSk9EcEZyNVNkVW04dHlKR2dyMFJwNk1KMnU3MFFmNENuYWwxajRnSWs1ZFgzd1Z1SWp3RnVPT3BxMDEySUZSVzVDMjZhdDhHSjBBdHhlaEx1UWdCZzVyaGhMNFNTQkRkWVRTU2pHQ2tYZEUyb0NDTllWM1dUQTRBampjdDdsQkdtamdndzlVY1JBRTdPVHZUTGJ1WmpuMHMvRndOd2RtRStYQW1OcUNEMUI3OE5LRWNGY1VGTkNxcDB2ZStRSFRMTG9JTXJmbVcwdWgvU0Y2YzdRWXJnZFUzMWZsUUpUWGI2d2djQUdFbVVVVVkxSmVwVEFvQzhydVFYcUEybXQ4Ky9ac1A0Qkd0U2N5cVFXVlZCalRENWk5UzB5cDhJcmtTdVhHQXR4T1hlNmJhYUphSWt3bWFUbElUeHRrS2N0RkdCcUlCdi93WUFBUC8vWWRFcEtZQUZBQUE9
kind: Secret
metadata:
  creationTimestamp: '2026-12-30T03:34:45Z'
  labels:
    modifiedAt: '1798601685'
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
    time: '2026-12-30T03:34:45Z'
  name: sh.helm.release.v1.app.v1
  namespace: helm-same-again
  resourceVersion: '1355'
  uid: c06882e3-e6c5-4da6-b07b-1bf9a0c0c3b2
type: helm.sh/release.v1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    deployment.kubernetes.io/revision: '1'
    meta.helm.sh/release-name: app
    meta.helm.sh/release-namespace: helm-same-again
  creationTimestamp: '2026-12-30T03:34:45Z'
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
                f:securityContext:
                  .: {}
                  f:capabilities:
                    .: {}
                    f:drop: {}
                f:terminationMessagePath: {}
                f:terminationMessagePolicy: {}
            f:dnsPolicy: {}
            f:restartPolicy: {}
            f:schedulerName: {}
            f:securityContext: {}
            f:terminationGracePeriodSeconds: {}
    manager: helm
    operation: Update
    time: '2026-12-30T03:34:45Z'
  name: app
  namespace: helm-same-again
  resourceVersion: '1371'
  uid: d8d19f80-30b7-4f25-89da-9db017cab8ee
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
        securityContext:
          capabilities:
            drop:
            - NET_RAW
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
  - lastTransitionTime: '2026-12-30T03:34:46Z'
    lastUpdateTime: '2026-12-30T03:34:46Z'
    message: Deployment has minimum availability.
    reason: MinimumReplicasAvailable
    status: 'True'
    type: Available
  - lastTransitionTime: '2026-12-30T03:34:45Z'
    lastUpdateTime: '2026-12-30T03:34:46Z'
    message: ReplicaSet "app-8659867b5d" has successfully progressed.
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
    meta.helm.sh/release-namespace: helm-same-again
  creationTimestamp: '2026-12-30T03:34:45Z'
  generation: 1
  labels:
    app: app
    pod-template-hash: 8659867b5d
  name: app-8659867b5d
  namespace: helm-same-again
  ownerReferences:
  - apiVersion: apps/v1
    blockOwnerDeletion: true
    controller: true
    kind: Deployment
    name: app
    uid: d8d19f80-30b7-4f25-89da-9db017cab8ee
  resourceVersion: '1370'
  uid: 8b3bd541-4e75-4b11-b22a-de59dce6224b
spec:
  replicas: 1
  selector:
    matchLabels:
      app: app
      pod-template-hash: 8659867b5d
  template:
    metadata:
      creationTimestamp: null
      labels:
        app: app
        pod-template-hash: 8659867b5d
    spec:
      containers:
      - image: registry.example.com/app:1
        imagePullPolicy: IfNotPresent
        name: app
        resources: {}
        securityContext:
          capabilities:
            drop:
            - NET_RAW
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
  creationTimestamp: '2026-12-30T03:33:57Z'
  name: psp
  namespace: helm-same-again
  resourceVersion: '678'
  uid: 72d7f6fa-e685-4106-a567-624e73457130
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: psp-tight
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:serviceaccounts:helm-same-again
