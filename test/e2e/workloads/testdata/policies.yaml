apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  name: open
  annotations: {seccomp.security.alpha.kubernetes.io/allowedProfileNames: "*"}
spec:
  privileged: true
  allowedCapabilities: ["*"]
  hostIPC: true
  hostNetwork: true
  hostPID: true
  hostPorts: [{min: 0, max: 65535}]
  volumes: ["*"]
  runAsUser: {rule: RunAsAny}
  fsGroup: {rule: RunAsAny}
  seLinux: {rule: RunAsAny}
  supplementalGroups: {rule: RunAsAny}
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  name: restricting
  annotations: {seccomp.security.alpha.kubernetes.io/allowedProfileNames: "*"}
spec:
  allowPrivilegeEscalation: false
  requiredDropCapabilities: [ALL]
  volumes: [emptyDir, projected, secret]
  runAsUser: {rule: MustRunAs, ranges: [{min: 1000, max: 65535}]}
  fsGroup: {rule: MustRunAs, ranges: [{min: 1000, max: 65535}]}
  seLinux: {rule: RunAsAny}
  supplementalGroups: {rule: RunAsAny}
---
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  name: with-profiles
  annotations:
    seccomp.security.alpha.kubernetes.io/allowedProfileNames: "*"
    seccomp.security.alpha.kubernetes.io/defaultProfileName: runtime/default
    apparmor.security.beta.kubernetes.io/allowedProfileNames: runtime/default
    apparmor.security.beta.kubernetes.io/defaultProfileName: runtime/default
spec:
  allowPrivilegeEscalation: false
  requiredDropCapabilities: [ALL]
  volumes: [emptyDir, projected, secret]
  runAsUser: {rule: MustRunAs, ranges: [{min: 1000, max: 65535}]}
  fsGroup: {rule: MustRunAs, ranges: [{min: 1000, max: 65535}]}
  seLinux: {rule: RunAsAny}
  supplementalGroups: {rule: RunAsAny}
