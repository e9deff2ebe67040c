# Every key of a ConfigMap with this label, in Velero's namespace, is a rule pack.
# This one adjusts two shipped packs.
# Try it with: skew rules test examples/rules/configmap.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: site-rules
  namespace: velero
  labels:
    velero-skew/rules: ""
data:
  site.yaml: |
    apiVersion: velero-skew/v1
    kind: RulePack
    name: site
    enable: [tigera-operator/modernize]
    fixes:
    - kinds: [Certificate]
      groups: [cert-manager.io]
      versions: [v1]
      do:
      - default: spec.privateKey.rotationPolicy
        value: Never
        reason: our clients pin the key
    examples:
    - name: a certificate keeps its key
      object:
        apiVersion: cert-manager.io/v1
        kind: Certificate
        metadata: {name: api, namespace: shop}
        spec: {secretName: api}
      want:
        spec: {secretName: api, privateKey: {rotationPolicy: Never}}
