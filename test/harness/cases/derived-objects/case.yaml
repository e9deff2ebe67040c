about: The plugin creates the derived objects in the mapped namespace, out of the modifiers' reach, and none for an origin that the target is to reject.
target: {kubernetes: "1.34"}
config:
  rules.widgets: |
    apiVersion: velero-skew/v1
    kind: RulePack
    name: widgets
    steps:
    - kinds: Widget
      from: example.com/v1
      to: example.com/v2
      do:
      - create: "object.spec.routes.map(r, {'apiVersion': 'example.com/v2', 'kind': 'Route', 'metadata': {'name': r}, 'spec': {'widget': object.metadata.name}})"
      - {drop: spec.routes, severity: harmless}
restore:
  namespaceMapping: {shop: store}
  resourceModifier: {kind: ConfigMap, name: modifiers}
configMaps:
  modifiers: |
    version: v1
    resourceModifierRules:
    - conditions: {groupResource: "*.example.com"}
      patches: [{operation: add, path: /metadata/labels/modified, value: here}]
expect: {summary: 3 converted}
