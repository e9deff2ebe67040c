about: A PodSecurityPolicy has no successor, and the summary leads with it.
source: "1.18"
target: {kubernetes: "1.34"}
expect:
  failed: {podsecuritypolicies.policy restricted: Pod Security Admission}
  summary: "velero-skew: Workloads run unguarded without these, which failed: podsecuritypolicies.policy restricted."
