about: Velero's own action has dropped two fields. The target lacks one of them too. The cluster IP goes on purpose.
source: "1.34"
target: {kubernetes: "1.24"}
expect:
  log: ["note: an earlier action removed spec.loadBalancerClass; Velero's own do that to fields that are newer than Velero\""]
  summary: "services shop/web lost spec.trafficDistribution."
  event: spec.trafficDistribution
