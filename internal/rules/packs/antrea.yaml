apiVersion: velero-skew/v1
kind: RulePack
name: antrea
title: Antrea
description: The antrea.tanzu.vmware.com groups to crd.antrea.io, and the alpha versions to v1beta1.
groups:
- crd.antrea.io
- security.antrea.tanzu.vmware.com
- core.antrea.tanzu.vmware.com
- ops.antrea.tanzu.vmware.com
- clusterinformation.antrea.tanzu.vmware.com

steps:
- kinds: [ClusterNetworkPolicy, NetworkPolicy, Tier]
  from: security.antrea.tanzu.vmware.com/v1alpha1
  to: crd.antrea.io/v1alpha1
- kinds: [ClusterGroup, ExternalEntity]
  from: core.antrea.tanzu.vmware.com/v1alpha2
  to: crd.antrea.io/v1alpha2
- kinds: [Traceflow]
  from: ops.antrea.tanzu.vmware.com/v1alpha1
  to: crd.antrea.io/v1alpha1
- kinds: [AntreaAgentInfo, AntreaControllerInfo]
  from: clusterinformation.antrea.tanzu.vmware.com/v1beta1
  to: crd.antrea.io/v1beta1
- kinds: [ClusterNetworkPolicy, NetworkPolicy, Tier]
  from: crd.antrea.io/v1alpha1
  to: crd.antrea.io/v1beta1
- kinds: [Egress, ExternalIPPool]
  from: crd.antrea.io/v1alpha2
  to: crd.antrea.io/v1beta1
- kinds: [ClusterGroup, Group]
  from: crd.antrea.io/v1alpha3
  to: crd.antrea.io/v1beta1
- kinds: [ClusterGroup]
  from: crd.antrea.io/v1alpha2
  to: crd.antrea.io/v1alpha3
  summary: ipBlock becomes the list ipBlocks.
  do:
  - drop: spec.ipBlock
    if: value.?cidr.orValue('') == ''
    severity: harmless
    reason: it is empty
  - wrap: spec.ipBlock
    to: spec.ipBlocks
    prefer: moved
  back: []
- kinds: [Traceflow]
  from: crd.antrea.io/v1alpha1
  to: crd.antrea.io/v1beta1
  summary: The unused srcIP goes, and so do zeros that meant the default.
  do:
  - drop: [spec.packet.ipHeader.srcIP, spec.packet.ipv6Header.srcIP]
    severity: harmless
    reason: Antrea never read it
  - drop: [spec.timeout, spec.packet.transportHeader.*.srcPort, spec.packet.transportHeader.*.dstPort, spec.packet.transportHeader.tcp.flags]
    if: value == 0
    severity: harmless
    reason: 0 meant the default, which v1beta1 spells by leaving the field out
  back:
  - drop: spec.packet.transportHeader.tcp.flags
    if: value == 0 && !object.spec.?liveTraffic.orValue(false)
    reason: v1alpha1 cannot send a packet without flags, and sends SYN
- kinds: [IPPool]
  from: crd.antrea.io/v1alpha2
  to: crd.antrea.io/v1beta1
  summary: The ranges' gateway, prefixLength and vlan become one subnetInfo.
  do:
  - refuse: "spec.ipRanges: the pool has no range to take its subnet from; add one"
    if: size(object.?spec.?ipRanges.orValue([])) == 0
  - refuse: the ranges lie in different subnets, and a v1beta1 pool has one; make one pool for each subnet
    at: spec.ipRanges
    if: size(value.map(r, [canonicalIP(r.?gateway.orValue('')), r.?prefixLength.orValue(0), r.?vlan.orValue(0)]).distinct()) > 1
  - set: spec.subnetInfo
    expr: "cel.bind(r, self.ipRanges[0], {?'gateway': r.?gateway, ?'prefixLength': r.?prefixLength, ?'vlan': r.?vlan})"
    reason: holds the subnet that the ranges share
  - drop: ["spec.ipRanges[].gateway", "spec.ipRanges[].prefixLength", "spec.ipRanges[].vlan"]
    severity: harmless
    reason: moved to spec.subnetInfo
  - drop: spec.ipVersion
    severity: harmless
    reason: it follows from the addresses
  back:
  - set: spec.ipVersion
    expr: "self.subnetInfo.gateway.contains(':') ? 6 : 4"
    reason: the family of the gateway
  - set: ["spec.ipRanges[].gateway", "spec.ipRanges[].prefixLength", "spec.ipRanges[].vlan"]
    expr: object.spec.subnetInfo[?key]
    reason: taken from spec.subnetInfo
  - drop: spec.subnetInfo
    severity: harmless
    reason: copied to each range

fixes:
- name: repairs
  kinds: [ClusterNetworkPolicy, NetworkPolicy, ExternalEntity, ClusterGroup, Group, Egress, ExternalIPPool]
  groups: [crd.antrea.io]
  when: rejected
  summary: Spell protocols and label values as the stricter schemas want them.
  do:
  - map: ["spec.ports[].protocol", "spec.*[].ports[].protocol"]
    expr: value.upperAscii()
    reason: the target takes it in upper case only
  - map: spec.**.matchLabels.*
    if: type(value) in [int, bool]
    expr: string(value)
    reason: the target takes label values as text only
  - drop: ["spec.ingress[].from[].namespaces", "spec.egress[].to[].namespaces"]
    if: size(value) == 0
    severity: harmless
    reason: Antrea ignored it while it was empty, and the target refuses it
- name: single-ip-block
  kinds: [ClusterGroup]
  versions: [v1alpha2]
  summary: ipBlocks becomes ipBlock for a release that has only that.
  do:
  - unwrap: spec.ipBlocks
    to: spec.ipBlock
    if: "!target.has('spec.ipBlocks') && target.has('spec.ipBlock')"

pruned:
- kinds: [ClusterNetworkPolicy, NetworkPolicy]
  paths: ["spec.*[].logLabel", "spec.*[].name", "spec.*[].enableLogging"]
  severity: loss
  reason: the target's Antrea has no such field; it affects only the logs
- kinds: [ClusterNetworkPolicy, NetworkPolicy, ClusterGroup, Group]
  paths: [spec]
  severity: critical
  reason: the target's Antrea has no such field, and without it the policy or group would match other traffic; upgrade Antrea, or rewrite it

skips:
- name: static-tiers
  kinds: [Tier]
  if: object.metadata.name in ['emergency', 'securityops', 'networkops', 'platform', 'application', 'baseline']
  reason: Antrea creates its static Tiers itself
- name: runtime-state
  kinds: [AntreaAgentInfo, AntreaControllerInfo]
  reason: it describes a running process of the source, and Antrea writes its own
- name: generated
  kinds: [ExternalEntity]
  ownedBy: [ExternalNode]
  reason: Antrea generates it from its ExternalNode
- name: generated
  kinds: [ClusterNetworkPolicy]
  if: object.metadata.?annotations[?'multicluster.antrea.io/imported-acnp'].hasValue()
  reason: Antrea Multi-cluster copies it from the leader cluster
- name: one-time
  kinds: [Traceflow, SupportBundleCollection, PacketCapture]
  oneTime: true
  reason: it is a one-time request, and would run again

needs:
- kinds: [ClusterNetworkPolicy, NetworkPolicy]
  resources: [tiers.crd.antrea.io, tiers.security.antrea.tanzu.vmware.com]
  names: "[object.spec.tier].filter(t, !(t.lowerAscii() in ['emergency', 'securityops', 'networkops', 'platform', 'application', 'baseline']))"
- kinds: [Egress]
  resources: [externalippools.crd.antrea.io]
  names: object.spec.externalIPPool

superseded:
- kinds: [ClusterNetworkPolicy, NetworkPolicy, Tier, ClusterGroup, ExternalEntity, Traceflow, AntreaAgentInfo, AntreaControllerInfo]
- kinds: [Group, Egress, ExternalIPPool, IPPool, TrafficControl, ExternalNode, SupportBundleCollection, AntreaNodeConfig, BGPPolicy, FlowExporterDestination, NodeLatencyMonitor, PacketCapture]
  groups: [crd.antrea.io]

failures:
- kinds: [ClusterNetworkPolicy, NetworkPolicy, Tier, ClusterGroup, Group]
  protects: true
- kinds: [Group, Egress, ExternalIPPool, IPPool, TrafficControl, ExternalNode, SupportBundleCollection, AntreaNodeConfig, BGPPolicy, FlowExporterDestination, NodeLatencyMonitor, PacketCapture]
  groups: [crd.antrea.io]
  advice: Upgrade the target's Antrea to a release that has this kind, and restore again.

examples:
- name: a policy of the old group arrives with its protocol in upper case, after its Tier
  target: {enums: {"spec.egress[].ports[].protocol": [TCP, UDP, SCTP]}}
  object:
    apiVersion: security.antrea.tanzu.vmware.com/v1alpha1
    kind: ClusterNetworkPolicy
    metadata: {name: no-smtp}
    spec: {tier: mail, egress: [{action: Drop, ports: [{protocol: tcp, port: 25}]}]}
  want:
    apiVersion: crd.antrea.io/v1beta1
    spec: {tier: mail, egress: [{action: Drop, ports: [{protocol: TCP, port: 25}]}]}
  needs: [tiers.crd.antrea.io mail, tiers.security.antrea.tanzu.vmware.com mail]
- name: a group keeps its one IP block
  object: {apiVersion: core.antrea.tanzu.vmware.com/v1alpha2, kind: ClusterGroup, metadata: {name: branch}, spec: {ipBlock: {cidr: 172.20.0.0/16}}}
  want: {apiVersion: crd.antrea.io/v1beta1, spec: {ipBlocks: [{cidr: 172.20.0.0/16}]}}
- name: a group goes back to a release with only ipBlock
  target: {lacks: spec.ipBlocks}
  object: {apiVersion: crd.antrea.io/v1beta1, kind: ClusterGroup, metadata: {name: branch}, spec: {ipBlocks: [{cidr: 172.20.0.0/16}]}}
  want: {apiVersion: core.antrea.tanzu.vmware.com/v1alpha2, spec: {ipBlock: {cidr: 172.20.0.0/16}}}
- name: ranges of one subnet share a subnetInfo, however they spell it
  object:
    apiVersion: crd.antrea.io/v1alpha2
    kind: IPPool
    metadata: {name: lab}
    spec:
      ipVersion: 6
      ipRanges:
      - {cidr: "fd00::100/120", gateway: "fd00::1", prefixLength: 64}
      - {cidr: "fd00::200/120", gateway: "FD00:0::1", prefixLength: 64, vlan: 0}
  want:
    apiVersion: crd.antrea.io/v1beta1
    spec:
      ipRanges: [{cidr: "fd00::100/120"}, {cidr: "fd00::200/120"}]
      subnetInfo: {gateway: "fd00::1", prefixLength: 64}
- name: a pool goes back to v1alpha2
  object:
    apiVersion: crd.antrea.io/v1beta1
    kind: IPPool
    metadata: {name: lab}
    spec: {ipRanges: [{cidr: 172.21.0.0/26}], subnetInfo: {gateway: 172.21.0.1, prefixLength: 24, vlan: 7}}
  want:
    apiVersion: crd.antrea.io/v1alpha2
    spec: {ipVersion: 4, ipRanges: [{cidr: 172.21.0.0/26, gateway: 172.21.0.1, prefixLength: 24, vlan: 7}]}
- name: a pool over two subnets is refused
  target: {serves: crd.antrea.io/v1beta1}
  object:
    apiVersion: crd.antrea.io/v1alpha2
    kind: IPPool
    metadata: {name: lab}
    spec:
      ipRanges:
      - {cidr: 172.21.0.0/26, gateway: 172.21.0.1, prefixLength: 24}
      - {cidr: 172.22.0.0/26, gateway: 172.22.0.1, prefixLength: 24}
  refused: one pool for each subnet
- name: a Traceflow in a backup is skipped
  target: {serves: crd.antrea.io/v1beta1}
  object: &trace
    apiVersion: crd.antrea.io/v1alpha1
    kind: Traceflow
    metadata: {name: probe}
    spec: {timeout: 0, packet: {ipHeader: {srcIP: 172.20.0.9, ttl: 8}, transportHeader: {tcp: {flags: 0, dstPort: 25}}}}
  skipped: would run again
- name: a Traceflow in a manifest converts
  manifest: true
  object: *trace
  want: {apiVersion: crd.antrea.io/v1beta1, spec: {packet: {ipHeader: {ttl: 8}, transportHeader: {tcp: {dstPort: 25}}}}}
- name: a static Tier is skipped
  object: {apiVersion: crd.antrea.io/v1beta1, kind: Tier, metadata: {name: baseline}, spec: {priority: 253}}
  skipped: creates its static Tiers
- name: a policy that would lose its exceptions is refused
  target: {lacks: "spec.ingress[].from[].ipBlock.except"}
  object:
    apiVersion: crd.antrea.io/v1beta1
    kind: ClusterNetworkPolicy
    metadata: {name: from-branch}
    spec: {ingress: [{action: Allow, from: [{ipBlock: {cidr: 172.20.0.0/16, except: [172.20.9.0/24]}}]}]}
  refused: would match other traffic
