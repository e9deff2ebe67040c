apiVersion: velero-skew/v1
kind: RulePack
name: operations
groups: [ops.test, old.ops.test]
steps:
- kinds: Move
  from: ops.test/v1
  to: ops.test/v2
  do:
  - {move: "spec.parts[].size", to: "spec.parts[].size.wide"}
  - {move: spec.old.only, to: spec.new}
  - {wrap: spec.host, to: spec.hosts}
  - {map: spec.mode, values: {1: one, true: "on"}}
- kinds: Compute
  from: ops.test/v1
  to: ops.test/v2
  do:
  - {move: spec.id, to: spec.next, expr: value + 1}
  - {set: spec.keys, if: has(self.tags), expr: "self.tags.map(k, k)"}
  - {set: spec.big, if: has(self.next), value: 9007199254740993}
  - {default: "spec.parts[].day", value: 2031-01-02}
  - {drop: "spec.parts[]", if: has(value.gone)}
  - {drop: spec.guard, severity: critical, reason: it keeps strangers out}
  - {set: spec.sum, if: has(self.a), expr: self.a + self.b}
  - {set: spec.shape.x, if: has(object.spec.shape), value: 1}
- {kinds: Renamed, from: old.ops.test/v1, to: ops.test/v1}
fixes:
- kinds: Secret
  groups: [""]
  do: [{set: metadata.labels.x, if: has(object.data.x), expr: "string(duration(object.data.x + object.data[object.data.x]))"}]
references:
- {kinds: Move, paths: "spec.refs[]"}
examples:
- name: fields move through lists, into themselves and out of parents that then go
  object: {apiVersion: ops.test/v1, kind: Move, metadata: {name: a}, spec: &v1 {parts: [{size: 1}, {}], old: {only: x}, host: h, mode: 1}}
  want: {apiVersion: ops.test/v2, spec: &v2 {parts: [{size: {wide: 1}}, {}], new: x, hosts: [h], mode: one}}
- name: the step runs backwards, with each value in its own type
  object: {apiVersion: ops.test/v2, kind: Move, metadata: {name: a}, spec: *v2}
  want: {apiVersion: ops.test/v1, spec: *v1}
- name: a value whose new place is taken is lost
  object: {apiVersion: ops.test/v1, kind: Move, metadata: {name: a}, spec: {old: {only: x}, new: y}}
  want: {apiVersion: ops.test/v2, spec: {new: y}}
  lost: spec.old.only
- name: several items do not go back into one
  target: {serves: ops.test/v1}
  object: {apiVersion: ops.test/v2, kind: Move, metadata: {name: a}, spec: {hosts: [a, b]}}
  refused: "spec.hosts: it has 2 items"
- name: integers above 2^53 stay exact
  object: {apiVersion: ops.test/v1, kind: Compute, metadata: {name: a}, spec: {id: 9007199254740994}}
  want: {apiVersion: ops.test/v2, spec: {next: 9007199254740995, big: 9007199254740993}}
- name: a map is read in the order of its keys
  object: {apiVersion: ops.test/v1, kind: Compute, metadata: {name: a}, spec: {tags: &tags {f: 1, e: 1, d: 1, c: 1, b: 1, a: 1}}}
  want: {apiVersion: ops.test/v2, spec: {tags: *tags, keys: [a, b, c, d, e, f]}}
- name: a default leaves a value, and dropped items are named by their old places
  object: {apiVersion: ops.test/v1, kind: Compute, metadata: {name: a}, spec: {parts: [{gone: 1}, {day: x}, {gone: 2}, {}]}}
  want: {apiVersion: ops.test/v2, spec: {parts: [{day: x}, {day: "2031-01-02"}]}}
  lost: ["spec.parts[0]", "spec.parts[2]"]
- name: a critical drop refuses the object
  target: {serves: ops.test/v2}
  object: {apiVersion: ops.test/v1, kind: Compute, metadata: {name: a}, spec: {guard: x}}
  refused: it keeps strangers out
- name: an expression that fails names its field and its line
  target: {serves: ops.test/v2}
  object: {apiVersion: ops.test/v1, kind: Compute, metadata: {name: a}, spec: {a: 1}}
  refused: "spec.sum: the expression at testdata/operations.yaml:24 failed: no such key: b"
- name: a value is never written over one of another shape
  target: {serves: ops.test/v2}
  object: {apiVersion: ops.test/v1, kind: Compute, metadata: {name: a}, spec: {shape: round}}
  refused: spec.shape has another shape
- name: a step that computes is not undone
  target: {serves: ops.test/v1, lacks: spec.next}
  object: {apiVersion: ops.test/v2, kind: Compute, metadata: {name: a}, spec: {next: 2}}
  refused: no rule converts it
- name: an error about a Secret quotes nothing
  object: {apiVersion: v1, kind: Secret, metadata: {name: a}, data: {x: aHVudGVyMg==}}
  refused: the cause is withheld
- name: references follow in each spelling, and others stay
  target: {serves: [ops.test/v2, ops.test/v1/Renamed]}
  object:
    apiVersion: ops.test/v2
    kind: Move
    metadata: {name: a}
    spec: {refs: [{apiVersion: old.ops.test/v1, kind: Renamed}, {apiGroup: old.ops.test, kind: Renamed}, {group: old.ops.test, kind: Other}]}
  want:
    spec: {refs: [{apiVersion: ops.test/v1, kind: Renamed}, {apiGroup: ops.test, kind: Renamed}, {group: old.ops.test, kind: Other}]}
- name: a role that names the old group gets a warning and no rights
  target: {serves: [rbac.authorization.k8s.io/v1, ops.test/v1/Renamed]}
  object: &role
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: a}
    rules: [{apiGroups: [old.ops.test], resources: [renameds/status], verbs: [get]}]
  warns: "rules[0] grants rights on renameds.old.ops.test, and the target has renameds.ops.test"
- name: a role gets no warning while the old group is served
  target: {serves: [rbac.authorization.k8s.io/v1, ops.test/v1/Renamed, old.ops.test/v1/Renamed]}
  object: *role
- name: a role that names both groups gets no warning
  target: {serves: [rbac.authorization.k8s.io/v1, ops.test/v1/Renamed]}
  object: {<<: *role, rules: [{apiGroups: [old.ops.test, ops.test], resources: ["*"], verbs: [get]}]}

---
apiVersion: velero-skew/v1
kind: RulePack
name: by-content
steps:
- {kinds: Pool, from: kinds.test/v1, to: kinds.test/v2, toKind: LocalPool, do: {refuse: it is remote, at: spec.url}}
- {kinds: Pool, from: kinds.test/v1, to: kinds.test/v2, toKind: RemotePool, do: {refuse: it is local, at: spec.path}}
examples:
- name: of two steps that differ in toKind, the first takes what the second refuses
  target: &both {serves: [kinds.test/v2/LocalPool, kinds.test/v2/RemotePool]}
  object: {apiVersion: kinds.test/v1, kind: Pool, metadata: {name: a}, spec: {path: /a}}
  want: {apiVersion: kinds.test/v2, kind: LocalPool}
- name: and the second what the first refuses
  target: *both
  object: {apiVersion: kinds.test/v1, kind: Pool, metadata: {name: a}, spec: {url: a}}
  want: {apiVersion: kinds.test/v2, kind: RemotePool}
