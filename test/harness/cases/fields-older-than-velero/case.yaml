about: A field that Velero's own action drops is repaired as in a plan. One with no place on the target is named, and stays out.
source: "1.18"
target:
  kubernetes: "1.34"
  holds: {servicecidrs: [{apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: kubernetes}, spec: {cidrs: [192.0.2.0/24, "2001:db8::/112"]}}]}
expect:
  summary: services shop/near
  event: spec.topologyKeys
