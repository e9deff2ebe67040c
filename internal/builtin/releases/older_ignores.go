package releases

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// ignoredByOlder is what an older target accepts, and then ignores or takes to mean something else.
func ignoredByOlder() []change {
	const newer = "Use a newer target"
	service, jobs, jobSpecs := list("Service"), list("Job.batch", "CronJob.batch"), list("spec", "spec.jobTemplate.spec")
	probed := func(s *site) bool {
		return slices.ContainsFunc(list("livenessProbe", "readinessProbe", "lifecycle"), func(key string) bool { return s.up(1)[key] != nil }) ||
			s.up(1)["startupProbe"] != nil && s.target() >= 18 // An older server drops it first.
	}
	return append([]change{{
		row: "E1", code: finding.Sidecar, before: 29, sources: otherRelease, paths: list("spec.initContainers[].restartPolicy"), effect: lost,
		when:    func(s *site) bool { return s.value == "Always" && !probed(s) },
		message: "the target has no sidecars, so this becomes an init container that never ends, and the pod never starts",
		fix:     "Move it to containers. It then no longer starts first, and keeps a Job from completing",
	}, {
		row: "E1", code: finding.Sidecar, before: 29, sources: otherRelease, paths: list("spec.initContainers[].restartPolicy"), effect: rejected,
		when:    func(s *site) bool { return s.value == "Always" && probed(s) },
		message: "the target has no sidecars, and rejects an init container with a probe or a hook",
		fix:     "Move it to containers. It then no longer starts first, and keeps a Job from completing",
	}, {
		row: "E7", code: finding.PodSecurityIgnored, before: 23, kinds: list("Namespace"), paths: list(`metadata.labels["pod-security.kubernetes.io/enforce"]`), when: is("baseline", "restricted"),
		message: "the target has no Pod Security Admission, so nothing enforces this level", fix: "Use a PodSecurityPolicy or a policy engine there",
	}, {
		row: "E8", code: finding.NamespaceNameLabel, before: 21, kinds: append(webhookKinds(), networkPolicy), paths: below(append(networkPeers(), "webhooks[]"), "namespaceSelector"),
		when: func(s *site) bool {
			return object.Get(s.fields(), "matchLabels", corev1.LabelMetadataName) != nil ||
				object.Any(s.fields()["matchExpressions"], func(e object.Map) bool { return e["key"] == corev1.LabelMetadataName })
		},
		message: "the target's own namespaces lack the label " + corev1.LabelMetadataName + ", so In misses them, and NotIn no longer exempts them",
		fix:     "Give those namespaces the label",
	}, {
		row: "E9", code: finding.CronTimeZone, since: 22, before: 25, kinds: list("CronJob.batch"), paths: list("spec.timeZone"), when: isSet, effect: lost,
		message: "the target has no time zones, so it runs in that of the controller manager", fix: "Put CRON_TZ=ZONE before the schedule",
		repair: func(s *site) bool {
			schedule := object.String(s.up(1), "schedule")
			if strings.Contains(schedule, "TZ=") {
				return false
			}
			s.up(1)["schedule"] = "CRON_TZ=" + s.text() + " " + schedule
			s.c.Change(object.Keys("spec", "schedule"), "it now starts with the time zone")
			return remove(s)
		},
		repaired: "moved into the schedule as CRON_TZ, which the target honours though Kubernetes does not support it",
	}, {
		row: "E11", code: finding.TopologyAnnotation, before: 27, kinds: service, paths: list(annotationAt(topologyMode)),
		when:    func(s *site) bool { return is("Auto", "auto")(s) && s.annotations()[topologyHints] == nil },
		message: "the target ignores this annotation, so traffic goes to all zones", fix: "From 1.24, set " + topologyHints,
		repair: func(s *site) bool {
			const hintsSince = 24
			if s.target() >= hintsSince {
				s.annotate(topologyHints, s.text())
			}
			return s.target() >= hintsSince
		},
		repaired: "also written as " + topologyHints + ", which is what the target reads",
	}},
		dropped("E2", 35, nil, list("spec.volumes[].image"), isThere, "the image's files are not there", "Copy them into an emptyDir with an init container"),
		dropped("E3", 19, nil, list("spec.volumes[].ephemeral"), isThere, "the pod gets an emptyDir on the node's disk", "Use a claim"),
		dropped("E6", 33, nil, list("spec.hostUsers"), is(false), "root in the container is the node's root", "Run the containers as another user"),
		dropped("E9", 22, list("CronJob.batch"), list("spec.timeZone"), isSet, "it runs in the time zone of the controller manager", "Write the schedule in that zone"),
		dropped("E10", 22, jobs, below(jobSpecs, "suspend"), func(s *site) bool { return s.value == true && (s.obj["kind"] == "Job" || len(s.path) > 2) }, "a suspended Job runs", "Leave the Job out of the restore"),
		dropped("E10", 22, jobs, below(jobSpecs, "completionMode"), is("Indexed"), "the pods get no index", newer),
		dropped("E13", 27, nil, list(spreadConstraints+".matchLabelKeys"), isSet, "the selector matches the pods of every revision", newer),
		dropped("E13", 31, nil, below(podAffinityTerms(), "matchLabelKeys", "mismatchLabelKeys"), isSet, "the selector matches the pods of every revision", newer),
		dropped("E14", 24, list("PersistentVolumeClaim"), list("spec.dataSourceRef"), func(s *site) bool {
			return s.fields()["kind"] != "PersistentVolumeClaim" && s.fields()["kind"] != "VolumeSnapshot"
		}, "a new volume is provisioned empty", "Fill the volume in another way"),
		dropped("E15", 22, service, list("spec.loadBalancerClass"), isSet, "the default load balancer takes the Service", "Choose the load balancer by its own annotation"),
		dropped("E15", 22, service, list("spec.internalTrafficPolicy"), is("Local"), "traffic leaves the node", newer),
		dropped("E16", 22, list(networkPolicy), below(list("spec.ingress[]", "spec.egress[]"), "ports[].endPort"), isSet, "only the first port is allowed", "List each port"),
		dropped("E16", 22, nil, below(podAffinityTerms(), "namespaceSelector"), isThere, "only the listed namespaces, or the pod's own, count", "List the namespaces"),
	)
}

// dropped is an entry for a field whose loss does more than its name suggests.
func dropped(row string, before int, kinds, paths []string, when func(*site) bool, result, fix string) change {
	return change{
		row: row, code: finding.ValueLost, before: before, sources: otherRelease, kinds: kinds, paths: paths, when: when, effect: lost,
		message: "the target drops this field, so " + result, fix: fix,
	}
}
