# a Deployment from a backup has its defaults, and needs no note
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      app: web
    name: web
  spec:
    progressDeadlineSeconds: 2147483647
    revisionHistoryLimit: 2147483647
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 1
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# a manifest gets the defaults of extensions
changed:
- path: spec.revisionHistoryLimit
  reason: set to 2147483647, its default before the conversion
- path: spec.progressDeadlineSeconds
  reason: set to 2147483647, its default before the conversion
- path: spec.strategy.rollingUpdate.maxSurge
  reason: set to 1, its default before the conversion
- path: spec.strategy.rollingUpdate.maxUnavailable
  reason: set to 1, its default before the conversion
- path: spec.selector
  reason: set to the pod template's labels, its default before the conversion
- path: metadata.labels
  reason: set to the pod template's labels, its default before the conversion
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deprecated.deployment.rollback.to: "9007199254740993"
    labels:
      app: web
    name: web
  spec:
    progressDeadlineSeconds: 2147483647
    revisionHistoryLimit: 2147483647
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 1
        maxUnavailable: 1
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# Recreate gets no rolling update
changed:
- path: spec.progressDeadlineSeconds
  reason: set to 2147483647, its default before the conversion
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      team: a
    name: web
  spec:
    progressDeadlineSeconds: 2147483647
    revisionHistoryLimit: 0
    selector:
      matchLabels:
        app: web
    strategy:
      type: Recreate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# apps/v1beta1 kept two revisions
changed:
- path: spec.revisionHistoryLimit
  reason: set to 2, its default before the conversion
- path: spec.selector
  reason: set to the pod template's labels, its default before the conversion
- path: metadata.labels
  reason: set to the pod template's labels, its default before the conversion
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    labels:
      app: web
    name: web
  spec:
    revisionHistoryLimit: 2
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# with no labels to select by it fails
error: 'converting from extensions/v1beta1 to apps/v1: spec.selector: apps/v1 requires
  it, and the pod template has no labels to take it from. Add both'
---
# a DaemonSet goes on updating on delete
changed:
- path: spec.updateStrategy.type
  reason: set to OnDelete, its default before the conversion
- path: spec.selector
  reason: set to the pod template's labels, its default before the conversion
- path: metadata.labels
  reason: set to the pod template's labels, its default before the conversion
object:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: "3"
    labels:
      app: web
    name: web
  spec:
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
    updateStrategy:
      type: OnDelete
---
# a StatefulSet goes on updating on delete
changed:
- path: spec.updateStrategy.type
  reason: set to OnDelete, its default before the conversion
- path: spec.selector
  reason: set to the pod template's labels, its default before the conversion
- path: metadata.labels
  reason: set to the pod template's labels, its default before the conversion
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    labels:
      app: web
    name: web
  spec:
    selector:
      matchLabels:
        app: web
    serviceName: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
    updateStrategy:
      type: OnDelete
---
# going back writes out the defaults of v1
changed:
- path: spec.progressDeadlineSeconds
  reason: set to 600, its default before the conversion
- path: spec.strategy.rollingUpdate.maxSurge
  reason: set to 25%, its default before the conversion
- path: spec.strategy.rollingUpdate.maxUnavailable
  reason: set to 25%, its default before the conversion
- path: spec.revisionHistoryLimit
  reason: set to 10, its default before the conversion
object:
  apiVersion: extensions/v1beta1
  kind: Deployment
  metadata:
    name: web
  spec:
    progressDeadlineSeconds: 600
    revisionHistoryLimit: 10
    rollbackTo:
      revision: 2
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# a DaemonSet goes on rolling
changed:
- path: spec.updateStrategy.type
  reason: set to RollingUpdate, its default before the conversion
object:
  apiVersion: extensions/v1beta1
  kind: DaemonSet
  metadata:
    name: web
  spec:
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
    updateStrategy:
      type: RollingUpdate
---
# a StatefulSet goes on rolling
changed:
- path: spec.updateStrategy.type
  reason: set to RollingUpdate, its default before the conversion
object:
  apiVersion: apps/v1beta1
  kind: StatefulSet
  metadata:
    name: web
  spec:
    selector:
      matchLabels:
        app: web
    serviceName: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
    updateStrategy:
      type: RollingUpdate
---
# a dot in the name of a StatefulSet fails
error: 'metadata.name: the target requires a DNS label, as it becomes part of each
  pod''s host name. Use at most 63 lower-case letters, digits and hyphens. Claims
  go by the name too'
---
# 1.24 takes the dot
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: web.v2
  spec:
    selector:
      matchLabels:
        app: web
    serviceName: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# a dot in the name of its service fails
error: 'spec.serviceName: the target requires a DNS label, as it becomes part of each
  pod''s host name. Use at most 63 lower-case letters, digits and hyphens'
---
# 1.29 takes that dot
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: web
  spec:
    selector:
      matchLabels:
        app: web
    serviceName: web.shop
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
---
# a partition without a type of strategy is kept
changed:
- path: spec.updateStrategy.type
  reason: set to RollingUpdate, its default before the conversion
object:
  apiVersion: apps/v1beta1
  kind: StatefulSet
  metadata:
    name: web
  spec:
    selector:
      matchLabels:
        app: web
    serviceName: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: example.com/web:1
          name: web
    updateStrategy:
      rollingUpdate:
        partition: 2
      type: RollingUpdate
