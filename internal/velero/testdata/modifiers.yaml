# Each case is one rule for one of the objects. It changes the values at some paths, or fails, or does nothing.
objects:
  &d deployments.apps:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: a, name: web, labels: {app: web}, annotations: {note: old}}
    spec:
      replicas: 0
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: old}]}}
  &i ingresses.networking.k8s.io:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {namespace: a, name: web, annotations: {note: old}}
    spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
cases:
# Conditions
- of: *d
  rule: {conditions: &all {groupResource: "*.**"}, patches: &rename [{operation: replace, path: /metadata/annotations/note, value: new}]}
  changes: &renamed {metadata.annotations.note: new}
- of: *d
  rule: {conditions: {groupResource: "*.apps", namespaces: ["a*"]}, patches: *rename}
  changes: *renamed
- of: *d
  rule: {conditions: {groupResource: "*"}, patches: *rename}
- of: *d
  rule: {conditions: {groupResource: *d, namespaces: [b]}, patches: *rename}
- of: *d
  rule: {conditions: {groupResource: *d, resourceNameRegex: ^db}, patches: *rename}
- of: *d
  rule: {conditions: {groupResource: *d, labelSelector: {matchLabels: {app: db}}}, patches: *rename}
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{path: /spec/replicas, value: "0"}]}, patches: *rename}
  changes: *renamed
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{path: /spec/replicas, value: '"0"'}]}, patches: *rename}
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{path: /spec/absent/below, value: x}]}, patches: *rename}
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{value: x}]}, patches: *rename}
  fails: true
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{path: /kind, value: "{"}]}, patches: *rename}
  fails: true
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{path: /metadata/annotations/note, value: old}]}, patches: *rename}
  changes: *renamed
- of: *d
  rule: {conditions: {groupResource: *d, matches: [{path: /metadata/annotations/note, value: other}]}, patches: *rename}
# Values
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: ""}]}
  changes: {metadata.annotations.note: ""}
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: '"007"'}]}
  changes: {metadata.annotations.note: "007"}
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: "007"}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: "True"}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: Inf}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: 'say "hi" twice'}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: 'say \"hi\" twice'}]}
  changes: {metadata.annotations.note: 'say "hi" twice'}
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: 'C:\dir'}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: 'a\tb'}]}
  changes: {metadata.annotations.note: "a\tb"}
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: "[a]"}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: " 1"}]}
  changes: {metadata.annotations.note: " 1"}
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations/note, value: "a\nb"}]}
  fails: true
# Patches
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /spec/replicas, value: "2"}]}
  changes: {spec.replicas: 2}
- of: *d
  rule: {conditions: *all, patches: [{operation: replace, path: /metadata/annotations, value: '{"note": "new"}'}]}
  changes: *renamed
- of: *d
  rule: {conditions: *all, patches: [{operation: test, path: /kind, value: Pod}, {operation: remove, path: /metadata/annotations/note}]}
- of: *d
  rule: {conditions: *all, patches: [{operation: remove, path: /spec/absent}]}
  fails: true
- of: *d
  rule: {conditions: *all, patches: [{operation: Remove, path: /metadata/annotations/note}]}
  fails: true
- of: *d
  rule: {conditions: *all}
  fails: true
- of: *i
  rule: {conditions: *all, mergePatches: &class [{patchData: "spec: {ingressClassName: public}"}]}
  changes: {spec.ingressClassName: public}
- of: *i
  rule: {conditions: *all, strategicPatches: *class}
  fails: true
- of: *d
  rule: {conditions: *all, strategicPatches: [{patchData: "spec: {template: {spec: {containers: [{name: c, tty: true}]}}}"}]}
  changes: {"spec.template.spec.containers[0].tty": true}
