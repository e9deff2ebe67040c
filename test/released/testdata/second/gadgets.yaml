apiVersion: velero-skew/v1
kind: RulePack
name: gadgets
disable: [traefik]
steps:
- kinds: [Gadget]
  from: example.com/v1alpha1
  to: example.com/v1
  toKind: Widget
  do:
  - {set: metadata.name, expr: "object.metadata.name + '-widget'"}
  - create: "{'apiVersion': 'v1', 'kind': 'ConfigMap', 'metadata': {'name': 'settings'}, 'data': object.spec.settings}"
  - {drop: spec.settings, severity: harmless}
