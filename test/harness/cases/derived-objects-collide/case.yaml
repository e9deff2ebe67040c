about: A name goes to the backup's own object, and else to the first origin.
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
expect:
  summary: widgets.example.com shop/a (name-collision); widgets.example.com shop/b (name-collision)
