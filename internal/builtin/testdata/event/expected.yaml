# only the label changes
object:
  action: Start
  apiVersion: events.k8s.io/v1
  eventTime: "2020-01-01T00:00:00.000000Z"
  kind: Event
  metadata:
    name: web
  reason: Started
  regarding:
    kind: Pod
    name: web
    namespace: default
  reportingController: example.com/web
  reportingInstance: web-1
  type: Normal
---
# without a time it fails
error: 'eventTime: events.k8s.io/v1 requires it in a new event. Set it, or leave the
  event out'
---
# with a count it fails
error: 'deprecatedCount: events.k8s.io/v1 rejects it in a new event. Remove it, or
  leave the event out'
