# a manifest gets the old defaults
changed:
- path: webhooks[0].failurePolicy
  reason: set to Ignore, its default before the conversion
- path: webhooks[0].matchPolicy
  reason: set to Exact, its default before the conversion
- path: webhooks[0].timeoutSeconds
  reason: set to 30, its default before the conversion
- path: webhooks[0].admissionReviewVersions
  reason: set to [v1beta1], its default before the conversion
- path: webhooks[0].sideEffects
  reason: 'set to None, because admissionregistration.k8s.io/v1 rejects Unknown and
    Some: a dry run now calls the webhook, where it was turned away'
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: web
  webhooks:
  - admissionReviewVersions:
    - v1beta1
    clientConfig:
      url: https://127.0.0.1:1/check
    failurePolicy: Ignore
    matchPolicy: Exact
    name: check.example.com
    sideEffects: None
    timeoutSeconds: 30
---
# a v1 copy of an old webhook loses Unknown
changed:
- path: webhooks[0].sideEffects
  reason: 'set to None, because admissionregistration.k8s.io/v1 rejects Unknown and
    Some: a dry run now calls the webhook, where it was turned away'
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata:
    name: web
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: a.example.com
    sideEffects: None
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: b.example.com
    sideEffects: NoneOnDryRun
---
# repeated names are numbered
changed:
- path: webhooks[1].name
  reason: renamed to "3.a.example.com", because admissionregistration.k8s.io/v1 rejects
    a repeated name
- path: webhooks[1].sideEffects
  reason: 'set to None, because admissionregistration.k8s.io/v1 rejects Unknown and
    Some: a dry run now calls the webhook, where it was turned away'
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: web
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: a.example.com
    sideEffects: None
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: 3.a.example.com
    sideEffects: None
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: 2.a.example.com
    sideEffects: None
---
# between like clusters the repair is left to Velero
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: web
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: a.example.com
    sideEffects: Unknown
---
# with no known review version it fails
error: 'webhooks[0].admissionReviewVersions: the target requires v1 or v1beta1 among
  them. List the one that the webhook speaks'
---
# a rule for removed versions gets a warning
object:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: web
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    name: a.example.com
    rules:
    - apiGroups:
      - extensions
      apiVersions:
      - v1beta1
      operations:
      - DELETE
      resources:
      - ingresses
    - apiGroups:
      - batch
      apiVersions:
      - v1beta1
      - v1
      operations:
      - DELETE
      resources:
      - cronjobs
    sideEffects: None
warnings:
- 'webhooks[0].rules[0] names ingresses.extensions only in versions that the target
  does not serve, so they pass unchecked: add networking.k8s.io/v1'
---
# going back writes out the defaults of v1
changed:
- path: webhooks[0].failurePolicy
  reason: set to Fail, its default before the conversion
- path: webhooks[0].matchPolicy
  reason: set to Equivalent, its default before the conversion
- path: webhooks[0].timeoutSeconds
  reason: set to 10, its default before the conversion
object:
  apiVersion: admissionregistration.k8s.io/v1beta1
  kind: ValidatingWebhookConfiguration
  metadata:
    name: web
  webhooks:
  - admissionReviewVersions:
    - v1
    clientConfig:
      url: https://127.0.0.1:1/check
    failurePolicy: Fail
    matchPolicy: Equivalent
    name: a.example.com
    sideEffects: None
    timeoutSeconds: 10
