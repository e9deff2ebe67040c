about: A derived object that cannot be created fails its origin, and none of the others is left behind.
target: {kubernetes: "1.34", denied: [back]}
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
  failed: {widgets.example.com shop/dial: "it also becomes the Route back, which cannot be created: admission webhook denied the request"}
