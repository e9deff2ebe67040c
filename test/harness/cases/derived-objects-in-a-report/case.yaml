about: The mode report creates nothing.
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
annotations: {velero-skew/mode: report}
expect:
  summary: "Otherwise: 0 switched, 2 converted"
  log: [would convert routes.example.com shop/front]
