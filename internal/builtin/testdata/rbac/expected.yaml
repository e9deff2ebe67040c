# subjects get a group, and * is everyone
changed:
- path: subjects[0]
  reason: the user * is written as the group system:authenticated, which is what it
    meant
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata:
    name: web
  roleRef:
    apiGroup: rbac.authorization.k8s.io
    kind: Role
    name: web
  subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
  - kind: ServiceAccount
    name: web
    namespace: shop
---
# going back with a user named * fails
error: 'converting from rbac.authorization.k8s.io/v1 to rbac.authorization.k8s.io/v1alpha1:
  subjects[0].name: in v1alpha1 the user * is every user, so the binding would grant
  more. Remove the subject'
---
# a right that only extensions had gets a warning
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: web
  rules:
  - apiGroups:
    - extensions
    resources:
    - ingresses
    - deployments
    verbs:
    - get
  - apiGroups:
    - apps
    resources:
    - '*'
    verbs:
    - get
warnings:
- rules[0] grants rights on ingresses.extensions, and the target has ingresses.networking.k8s.io
  in its place; no rights were added, so add them if they are still needed
---
# a right that was idle on the source gets none
object:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    name: web
  rules:
  - apiGroups:
    - extensions
    resources:
    - ingresses
    - deployments
    verbs:
    - get
  - apiGroups:
    - apps
    resources:
    - '*'
    verbs:
    - get
