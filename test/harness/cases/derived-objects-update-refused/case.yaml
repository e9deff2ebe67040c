about: Under the update policy, an origin whose update admission refuses gets no derived object. One whose update it allows does.
target: {kubernetes: "1.34", denied: [guarded]}
restore: {existingResourcePolicy: update}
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
  summary: widgets.example.com shop/guarded (update-refused)
  log: ["skip routes.example.com shop/of-guarded"]
