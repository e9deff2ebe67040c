# By the alphabet, Velero would restore each of these before the one that it needs.
apiVersion: security.antrea.tanzu.vmware.com/v1alpha1
kind: ClusterNetworkPolicy
metadata: {name: no-smtp}
spec:
  tier: mail
  priority: 1
  appliedTo: [{podSelector: {}}]
  egress: [{action: Drop, ports: [{protocol: TCP, port: 25}]}]
---
apiVersion: security.antrea.tanzu.vmware.com/v1alpha1
kind: Tier
metadata: {name: mail}
spec: {priority: 20}
---
apiVersion: crd.antrea.io/v1alpha2
kind: Egress
metadata: {name: mailers}
spec:
  appliedTo: {podSelector: {}}
  externalIPPool: outbound
  egressIP: 192.0.2.5
---
apiVersion: crd.antrea.io/v1alpha2
kind: ExternalIPPool
metadata: {name: outbound}
spec:
  ipRanges: [{cidr: 192.0.2.0/28}]
  nodeSelector: {}
