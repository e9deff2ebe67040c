package releases

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// rejectedByOlder is what an older target rejects.
func rejectedByOlder() []rule {
	const newer = "use a newer target"
	service, sleep := list("Service"), inContainers("lifecycle.preStop.sleep", "lifecycle.postStart.sleep")
	return rejections(catalog.OtherRelease, []rule{{
		Doc: "D1", Code: finding.ExternalTrafficPolicy, Before: 29, Kinds: service, Paths: list("spec.externalTrafficPolicy"),
		When: func(s *site) bool {
			return isSet(s) && s.Spec("type") != "NodePort" && s.Spec("type") != "LoadBalancer"
		},
		Message: "the target takes it only in a NodePort or LoadBalancer Service", Fix: "Leave it out, and traffic goes to the pods of all nodes",
		Repair: func(s *site) bool { return s.Value == "Cluster" && remove(s) }, Repaired: "left out: Cluster is what the target does anyway, and it rejects the field here",
	}, {
		Doc: "D2", Before: 27, Kinds: list("PersistentVolume", "PersistentVolumeClaim"), Paths: list("spec.accessModes[]"), When: is("ReadWriteOncePod"),
		Message: "the target has no such access mode", Fix: "Use ReadWriteOnce, which lets two pods on one node write",
	}, {
		Doc: "D2", Since: 21, Before: 27, Paths: list("spec.volumes[].ephemeral.volumeClaimTemplate.spec.accessModes[]"), When: is("ReadWriteOncePod"),
		Message: "the target has no such access mode", Fix: "Use ReadWriteOnce",
	}, {
		Doc: "E3", Since: 19, Before: 21, Paths: list("spec.volumes[].ephemeral"), When: isThere,
		Message: "the target drops an ephemeral volume's source, and rejects the volume that then has none", Fix: "Use a claim",
	}, {
		Doc: "D3", Before: 30, Paths: sleep, When: isThere,
		Message: "the target drops a sleep hook, and rejects the hook that is then empty", Fix: "Use an exec hook, if the image has sleep",
	}, {
		Doc: "D3", Since: 30, Before: 33, Paths: sleep, When: func(s *site) bool { return object.Zero(s.Fields()["seconds"]) },
		Message: "the target rejects a sleep of zero seconds", Fix: "Leave out the hook",
	}, {
		Doc: "D4", Before: 23, Paths: probes("grpc"), When: isThere,
		Message: "the target drops a gRPC probe, and rejects the probe that is then empty", Fix: "Use an exec or tcpSocket probe",
	}, {
		Doc: "D5", Before: 35, Paths: inContainers("env[].valueFrom.fileKeyRef"), When: isThere,
		Message: "the target drops it, and rejects the variable that then has no source", Fix: "Have the container read the file, or " + newer,
	}, {
		Doc: "D6", Code: finding.TrafficDistribution, Since: 31, Before: 34, Kinds: service, Paths: list("spec.trafficDistribution"), When: is("PreferSameZone", "PreferSameNode"),
		Message: "the target knows only PreferClose", Fix: "Use that, which prefers the same zone",
		Repair: func(s *site) bool { return s.Value == "PreferSameZone" && s.Set("PreferClose") }, Repaired: "written as PreferClose, the target's name for PreferSameZone",
	}, {
		Doc: "D7", Before: 32, Paths: inContainers("env[].name", "envFrom[].prefix"), When: fails(validation.IsEnvVarName),
		Message: "the target takes only letters, digits, _, - and . in a variable's name, and no digit first", Fix: "Rename it, or " + newer,
	}, {
		Doc: "D8", Before: 33, Paths: list("spec.dnsConfig.searches[]"), When: func(s *site) bool { return s.Text() == "." || strings.Contains(s.Text(), "_") },
		Message: "the target rejects a search domain that has _, or is . alone", Fix: "Leave it out, or " + newer,
	}, {
		Doc: "D8", Before: 26, Paths: list("spec.dnsConfig.searches[6]"), When: isThere,
		Message: "the target takes at most six search domains", Fix: "Leave some out",
	}, {
		Doc: "D9", Before: 36, Kinds: service, Paths: list("metadata.name"), When: func(s *site) bool { return s.Text() != strings.TrimLeft(s.Text(), "0123456789") },
		Message: "the target rejects a Service whose name starts with a digit", Fix: "Rename it, or " + newer,
	}, {
		Doc: "D10", Before: 24, Kinds: service, Paths: list("spec.ports"),
		When: func(s *site) bool {
			protocols := map[string]bool{}
			return s.Spec("type") == "LoadBalancer" && object.Any(s.Value, func(port object.Map) bool {
				protocols[cmp.Or(object.String(port, "protocol"), "TCP")] = true
				return len(protocols) > 1
			})
		},
		Message: "the target rejects a load balancer with more than one protocol", Fix: "Make one Service for each",
	}, {
		Doc: "D11", Before: 22, Kinds: list("DaemonSet.apps"), Paths: list("spec.updateStrategy.rollingUpdate.maxUnavailable"), When: is(int64(0), "0%"),
		Message: "the target drops maxSurge, and then rejects zero here", Fix: "Set it to 1, and a node is without its pod during an update",
	}, {
		Doc: "D12", Before: 37, Kinds: list("HorizontalPodAutoscaler.autoscaling"), Paths: list("spec.minReplicas"), When: is(int64(0)),
		Message: "the target does not scale to zero", Fix: "Set it to 1, or turn on the target's feature gate HPAScaleToZero",
	}, {
		Doc: "D13", Before: 29, Paths: inContainers("env[].valueFrom.fieldRef.fieldPath"), When: is("status.hostIPs"),
		Message: "the target's downward API has no status.hostIPs", Fix: "Use status.hostIP",
	}, {
		Doc: "D13", Before: 23, When: func(s *site) bool { return strings.Contains(s.Text(), ".hugepages-") },
		Paths:   below(append(inContainers("env[].valueFrom"), "spec.volumes[].downwardAPI.items[]", "spec.volumes[].projected.sources[].downwardAPI.items[]"), "resourceFieldRef.resource"),
		Message: "the target's downward API has no huge pages", Fix: "Write the value out",
	}, {
		Doc: "D14", Code: finding.SysctlName, Before: 25, Paths: list("spec.securityContext.sysctls[].name"), When: func(s *site) bool { return strings.Contains(s.Text(), "/") },
		Message: "the target rejects a sysctl that is written with /", Fix: "Set it from an init container, or " + newer,
		Repair: func(s *site) bool {
			return !strings.Contains(s.Text(), ".") && s.Set(strings.ReplaceAll(s.Text(), "/", "."))
		},
		Repaired: "written with dots, because the target rejects /",
	}, {
		Doc: "D15", Before: 27, Kinds: list("PersistentVolume"), Paths: list("spec.csi.*.name"),
		When: func(s *site) bool {
			return strings.HasSuffix(s.Path[2].Key, "SecretRef") && fails(validation.IsDNS1123Label)(s)
		},
		Message: "the target rejects a Secret's name here that has a dot, or over 63 characters", Fix: "Copy the Secret under a simpler name",
	}, {
		Doc: "D16", Before: 19, Paths: inContainers("ports[].protocol"), When: is("SCTP"), Message: "the target has no SCTP", Fix: "Leave out the port, or " + newer,
	}, {
		Doc: "D16", Before: 19, Kinds: list("Service", "Endpoints", networkPolicy), When: is("SCTP"), Message: "the target has no SCTP", Fix: "Leave out the port, or " + newer,
		Paths: below(list("spec", "subsets[]", "spec.ingress[]", "spec.egress[]"), "ports[].protocol"),
	}, {
		Doc: "D16", Since: 18, Before: 19, Kinds: list("Service", "Endpoints"), Paths: below(list("spec", "subsets[]"), "ports[].appProtocol"), When: isSet,
		Message: "the target rejects appProtocol", Fix: "Leave it out",
	}, {
		Doc: "D17", Before: 22, Kinds: list("CronJob.batch"), Paths: list("spec.schedule"), When: namesZone,
		Message: "the target rejects TZ and CRON_TZ in a schedule", Fix: "Write the schedule in the time zone of the target's controller manager",
	}}, rule{
		Doc: "D2", Code: finding.TemplateRejected, Before: 27, Sources: catalog.OtherRelease, Effect: catalog.Broken,
		Kinds: list("StatefulSet.apps"), Paths: list("spec.volumeClaimTemplates[].spec.accessModes[]"), When: is("ReadWriteOncePod"),
		Message: "the target rejects its claims, as it has no such access mode", Fix: "Use ReadWriteOnce, which lets two pods on one node write",
	}, rule{
		Doc: "D4", Code: finding.GRPCProbe, Since: 23, Before: 24, Sources: catalog.OtherRelease, Paths: probes("grpc"), When: isThere, Effect: catalog.Broken,
		Message: "the target's kubelet does not run gRPC probes", Fix: "Use an exec or tcpSocket probe",
	})
}
