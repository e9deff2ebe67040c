about: Where discovery fails, a kind with critical fields is refused, and another kind of its group is left to Velero.
target:
  kubernetes: "1.34"
  serves: [{group: metallb.io, plural: bgppeers, kind: BGPPeer, versions: [v1beta2]}]
  failing: [metallb.io]
expect:
  failed: {bgppeers.metallb.io net/confined: they cannot be checked}
  summary: 1 could not be fully checked
  summaryError: communities.metallb.io net/names
