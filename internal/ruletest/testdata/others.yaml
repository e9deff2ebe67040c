# What a rule can do beyond its own object.
apiVersion: velero-skew/v1
kind: RulePack
name: others
values:
  others.role: the role of the nodes.
steps:
- {kinds: Scaler, from: o.test/v1, to: o.test/v2}
- {kinds: Scaler, from: o.test/v1, to: o.test/v2, toKind: JobScaler, if: has(object.spec.job), do: {refuse: no such job, at: spec.job.bad}}
- kinds: Pool
  from: o.test/v1
  to: o.test/v2
  do:
  - create: >-
      object.spec.?routes.orValue([]).map(r, {'apiVersion': 'o.test/v2', 'kind': 'Route', 'metadata': {'name': r}, 'spec': {'pool': object.metadata.name}})
  - each: spec.class
    do:
    - create: "{'apiVersion': 'o.test/v1', 'kind': 'Class', 'metadata': {'name': object.metadata.name}, 'spec': self}"
  - each: spec.spare
    do:
    - create: "{'apiVersion': 'o.test/v1', 'kind': 'Class', 'metadata': {'name': 'spare'}, 'spec': self}"
      optional: true
  - create: "{'kind': 'Route'}"
    if: has(object.spec.nameless)
- kinds: Class
  from: o.test/v1
  to: o.test/v2
  do:
  - default: spec.role
    expr: values.get('others.role')
  - set: spec.zone
    expr: values.get('others.zone')
    if: values.has('others.zone')
- kinds: Reader
  from: o.test/v1
  to: o.test/v2
  do:
  - set: spec.paused
    expr: source.get('pools.o.test', object.metadata.namespace, object.spec.pool).?spec.?paused.orValue(false)
  - set: spec.pools
    expr: source.list('pools.o.test', object.metadata.namespace).map(p, p.metadata.name)
  - set: spec.serves
    expr: "[target.serves('o.test', 'Reader'), target.serves('o.test/v2', 'Reader'), target.serves('o.test/v1', 'Reader'), target.serves('o.test', 'Pool')]"
  - set: spec.stolen
    expr: source.get('secrets', 'shop', 'key')
    if: has(object.spec.steal)
- kinds: Text
  from: o.test/v1
  to: o.test/v2
  do:
  - each: spec.config
    as: yaml
    do: [{move: size, to: replicas}, {drop: gone}]
  - each: spec.json
    as: json
    do: {move: size, to: replicas}
  - map: spec.list
    expr: toYAML(fromYAML(value) + [3])
- kinds: Sparse
  from: o.test/v1
  to: o.test/v2
  do:
  - dropEmpty: spec
    keep: [spec.**.emptyDir, spec.replicas]
    zeros: true
    if: key != 'value'
  - {warn: it is old, at: spec.old, code: too-old, fix: Renew it}
  - {refuse: it is too old, at: spec.older, code: far-too-old, fix: Replace it}
examples:
- name: a step with a condition chooses the kind
  target: &both {serves: [o.test/v2/Scaler, o.test/v2/JobScaler]}
  object: &job {apiVersion: o.test/v1, kind: Scaler, metadata: {name: a}, spec: {job: {}}}
  want: {apiVersion: o.test/v2, kind: JobScaler}
- name: the step without a condition takes the rest
  target: *both
  object: {apiVersion: o.test/v1, kind: Scaler, metadata: {name: a}, spec: {}}
  want: {apiVersion: o.test/v2}
- name: an object that fails as its kind does not become the other
  target: *both
  object: {apiVersion: o.test/v1, kind: Scaler, metadata: {name: a}, spec: {job: {bad: 1}}}
  refused: no such job
- name: nor does one whose kind the target lacks
  target: {serves: o.test/v2/Scaler}
  object: *job
  refused: JobScaler.o.test, which the target does not serve
- name: further objects get the namespace and the labels of their origin
  object: {apiVersion: o.test/v1, kind: Pool, metadata: {name: a, namespace: shop, labels: {app: x}}, spec: {routes: [b, c]}}
  want: &v2 {apiVersion: o.test/v2}
  creates:
  - {apiVersion: o.test/v2, kind: Route, metadata: {name: b, namespace: shop, labels: {app: x}}, spec: {pool: a}}
  - {apiVersion: o.test/v2, kind: Route, metadata: {name: c, namespace: shop, labels: {app: x}}, spec: {pool: a}}
- name: a further object is converted in its turn
  values: {others.role: worker, others.zone: north}
  object: &classy {apiVersion: o.test/v1, kind: Pool, metadata: {name: a}, spec: {class: {size: 1}}}
  want: *v2
  creates: {apiVersion: o.test/v2, kind: Class, metadata: {name: a}, spec: {size: 1, role: worker, zone: north}}
- name: a further object that fails fails its origin
  target: &all {serves: [o.test/v2/Pool, o.test/v2/Class, o.test/v2/Route], has: spec.pool}
  object: *classy
  refused: "it needs the value others.role: the role of the nodes. Give it with --value others.role=TEXT"
  codes: missing-value
- name: an optional one does not
  target: *all
  object: {apiVersion: o.test/v1, kind: Pool, metadata: {name: a}, spec: {spare: {}}}
  want: *v2
  warns: it also becomes the Class spare, which cannot be created
  codes: missing-value
- name: a further object that the source has already is not created
  target: *all
  object: &routed {apiVersion: o.test/v1, kind: Pool, metadata: {name: a}, spec: {routes: [b]}}
  source: {apiVersion: o.test/v2, kind: Route, metadata: {name: b}, spec: {pool: a}}
  want: *v2
- name: a different one of its name is a finding
  target: *all
  object: *routed
  source: {apiVersion: o.test/v2, kind: Route, metadata: {name: b}, spec: {pool: other}}
  want: *v2
  warns: the source has a different one
  codes: name-collision
- name: two further objects cannot share a name
  target: *all
  object: {apiVersion: o.test/v1, kind: Pool, metadata: {name: a}, spec: {routes: [b, b]}}
  refused: creates it twice
- name: a further object needs a name
  target: *all
  object: {apiVersion: o.test/v1, kind: Pool, metadata: {name: a}, spec: {nameless: true}}
  refused: must give objects with apiVersion, kind and metadata.name
- name: a rule reads the source and asks the target
  object: &reader {apiVersion: o.test/v1, kind: Reader, metadata: {name: a, namespace: shop}, spec: {pool: b}}
  source:
  - {apiVersion: o.test/v1, kind: Pool, metadata: {name: b, namespace: shop}, spec: {paused: true}}
  - {apiVersion: o.test/v1, kind: Pool, metadata: {name: c, namespace: office}}
  want: {apiVersion: o.test/v2, spec: {pool: b, paused: true, pools: [b], serves: [true, true, false, false]}}
- name: an object that the source lacks is null
  object: *reader
  want: {apiVersion: o.test/v2, spec: {pool: b, paused: false, pools: [], serves: [true, true, false, false]}}
- name: a rule cannot read a Secret
  object: {apiVersion: o.test/v1, kind: Reader, metadata: {name: a, namespace: shop}, spec: {pool: b, steal: true}}
  want: *v2
  refused: cannot read Secrets
- name: operations reach into a text
  object: {apiVersion: o.test/v1, kind: Text, metadata: {name: a}, spec: {config: "size: 9007199254740993\ngone: 1", json: '{"size": 2}', list: "---\n[1, 2]"}}
  want: {apiVersion: o.test/v2, spec: {config: "replicas: 9007199254740993\n", json: '{"replicas":2}', list: "- 1\n- 2\n- 3\n"}}
  lost: spec.config.gone
- name: a text in which nothing changes stays as it is written
  object: {apiVersion: o.test/v1, kind: Text, metadata: {name: a}, spec: {config: "b: 1 # one\na:   2"}}
  want: *v2
- name: a second document is not dropped in silence
  object: {apiVersion: o.test/v1, kind: Text, metadata: {name: a}, spec: {config: "size: 1\n---\nsize: 2"}}
  want: *v2
  refused: more than one YAML document
- name: empty values go at any depth
  object:
    apiVersion: o.test/v1
    kind: Sparse
    metadata: {name: a}
    spec: {a: {b: {c: "", d: []}, e: 0}, "off": false, replicas: 0, args: [""], items: [{name: "", value: "", emptyDir: {}}], old: 1}
  want: {apiVersion: o.test/v2, spec: {"off": false, replicas: 0, args: [""], items: [{value: "", emptyDir: {}}], old: 1}}
  warns: it is old. Renew it
  codes: too-old
- name: a refusal has a code and a fix
  object: {apiVersion: o.test/v1, kind: Sparse, metadata: {name: a}, spec: {older: 1}}
  want: *v2
  refused: it is too old. Replace it
  codes: far-too-old
