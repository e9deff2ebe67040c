about: Nothing that the target has is changed. A different object of the name is a finding, and an origin with other content gets no derived object.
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
  summary: widgets.example.com shop/dial (name-collision)
  log: ["skip routes.example.com shop/of-foreign", "with other content"]
