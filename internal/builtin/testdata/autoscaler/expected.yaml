# the annotations of v1 become fields
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    behavior:
      scaleDown:
        policies:
        - periodSeconds: 60
          type: Percent
          value: 10
        selectPolicy: Min
      scaleUp:
        policies:
        - periodSeconds: 15
          type: Pods
          value: 4
        selectPolicy: Max
        stabilizationWindowSeconds: 0
    maxReplicas: 9
    metrics:
    - pods:
        metric:
          name: requests
        target:
          averageValue: "100"
          type: AverageValue
      type: Pods
    - resource:
        name: cpu
        target:
          averageUtilization: 60
          type: Utilization
      type: Resource
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# each source of metrics gets a typed target
changed:
- path: spec.metrics[3].object.describedObject.apiVersion
  reason: now names the Ingress of networking.k8s.io/v1, because the target does not
    serve it in extensions/v1beta1
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 9
    metrics:
    - resource:
        name: memory
        target:
          averageValue: 512Mi
          type: AverageValue
      type: Resource
    - containerResource:
        container: web
        name: cpu
        target:
          averageUtilization: 50
          type: Utilization
      type: ContainerResource
    - external:
        metric:
          name: queue
          selector:
            matchLabels:
              queue: edits
        target:
          type: Value
          value: "30"
      type: External
    - object:
        describedObject:
          apiVersion: networking.k8s.io/v1
          kind: Ingress
          name: web
        metric:
          name: hits
        target:
          averageValue: "5"
          type: AverageValue
      type: Object
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# going back to v1 keeps the CPU target that decides, and writes out the defaults of behavior
changed:
- path: spec.metrics[2].object.target.averageValue
  reason: 'left out: this type of target does not use it'
- path: spec.behavior.scaleUp.stabilizationWindowSeconds
  reason: set to 0, its default before the conversion
- path: spec.behavior.scaleUp.selectPolicy
  reason: set to Max, its default before the conversion
- path: spec.behavior.scaleUp.policies
  reason: set to its default before the conversion
- path: spec.behavior.scaleDown.selectPolicy
  reason: set to Max, its default before the conversion
- path: spec.behavior.scaleDown.policies
  reason: set to its default before the conversion
- path: spec.targetCPUUtilizationPercentage
  reason: 'set to the lowest of several CPU targets, which always asks for the most
    replicas: v1 keeps only one'
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      autoscaling.alpha.kubernetes.io/behavior: '{"ScaleDown":{"Policies":[{"PeriodSeconds":15,"Type":"Percent","Value":100}],"SelectPolicy":"Max","StabilizationWindowSeconds":600},"ScaleUp":{"Policies":[{"PeriodSeconds":15,"Type":"Pods","Value":4},{"PeriodSeconds":15,"Type":"Percent","Value":100}],"SelectPolicy":"Max","StabilizationWindowSeconds":0}}'
      autoscaling.alpha.kubernetes.io/metrics: '[{"object":{"metricName":"hits","target":{"apiVersion":"v1","kind":"Service","name":"web"},"targetValue":"7"},"type":"Object"}]'
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
    targetCPUUtilizationPercentage: 60
---
# v1 with annotations stays as it is
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      autoscaling.alpha.kubernetes.io/behavior: '{"ScaleUp":{"StabilizationWindowSeconds":0,"SelectPolicy":"Max","Policies":[{"Type":"Pods","Value":4,"PeriodSeconds":15}]},"ScaleDown":{"StabilizationWindowSeconds":null,"SelectPolicy":"Min","Policies":[{"Type":"Percent","Value":10,"PeriodSeconds":60}]}}'
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# an annotation that is not JSON fails
error: 'converting from autoscaling/v1 to autoscaling/v2beta1: metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]:
  its JSON is cut off. Correct or remove it'
---
# references follow, also in the annotation
changed:
- path: spec.scaleTargetRef.apiVersion
  reason: now names the Deployment of apps/v1, because the target does not serve it
    in extensions/v1beta1
- path: metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]
  reason: now names the Ingress of networking.k8s.io/v1, because the target does not
    serve it in networking.k8s.io/v1beta1
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      autoscaling.alpha.kubernetes.io/metrics: '[{"object":{"metricName":"hits","target":{"apiVersion":"networking.k8s.io/v1","kind":"Ingress","name":"web"},"targetValue":"10"},"type":"Object"}]'
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# between like clusters a stale reference stays
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: extensions/v1beta1
      kind: Deployment
      name: web
---
# a reference to an unknown kind stays
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: example.com/v1
      kind: Fleet
      name: web
---
# a reference without a group gets one
changed:
- path: spec.scaleTargetRef.apiVersion
  reason: set to apps/v1, because the target requires the group of what is scaled
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# an unknown kind without a group fails
error: 'spec.scaleTargetRef.apiVersion: the target requires the group of what is scaled.
  Write it as group/version'
---
# the zero beside an average is replaced in v1
changed:
- path: metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]
  reason: the unused targetValue of an object metric is set to its averageValue, because
    the target rejects zero
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      autoscaling.alpha.kubernetes.io/metrics: '[{"object":{"averageValue":"5","metricName":"hits","target":{"apiVersion":"v1","kind":"Service","name":"web"},"targetValue":"5"},"type":"Object"}]'
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# the zero beside an average is replaced for 1.24
changed:
- path: metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]
  reason: the unused targetValue of an object metric is set to its averageValue, because
    the target rejects zero
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      autoscaling.alpha.kubernetes.io/metrics: '[{"object":{"averageValue":"5","metricName":"hits","target":{"apiVersion":"v1","kind":"Service","name":"web"},"targetValue":"5"},"type":"Object"}]'
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# the zero beside an average is left out in v2
changed:
- path: spec.metrics[0].object.target.value
  reason: 'left out: it is unused beside averageValue, and the target rejects zero'
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 9
    metrics:
    - object:
        describedObject:
          apiVersion: v1
          kind: Service
          name: web
        metric:
          name: hits
        target:
          averageValue: "5"
          type: AverageValue
      type: Object
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# 1.17 loses the behavior in an annotation
lost:
- critical: false
  path: spec.behavior
  reason: Kubernetes has scaling behavior from 1.18 on, and the target scales at its
    default pace
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# 1.29 loses a tolerance in an annotation
lost:
- critical: false
  path: spec.behavior.scaleUp.tolerance
  reason: it is on by default from Kubernetes 1.35, and the target uses its cluster-wide
    tolerance
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      autoscaling.alpha.kubernetes.io/behavior: '{"ScaleDown":{"Policies":[{"PeriodSeconds":60,"Type":"Percent","Value":10}],"SelectPolicy":"Min"},"ScaleUp":{"Policies":[{"PeriodSeconds":15,"Type":"Pods","Value":4}],"SelectPolicy":"Max","StabilizationWindowSeconds":0}}'
    name: web
  spec:
    maxReplicas: 9
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
---
# a container metric fails on 1.24
error: 'spec.metrics[0].containerResource: container metrics are on by default from
  Kubernetes 1.27, and the target rejects them. Use a Resource metric'
---
# a container metric fails on 1.17, also in an annotation
error: 'metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]: container
  metrics are on by default from Kubernetes 1.27, and the target rejects them. Use
  a Resource metric'
