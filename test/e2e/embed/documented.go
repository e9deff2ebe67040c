package main

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// documentedGate reports whether Kubernetes' reference of feature gates has a field's
// gate off in a release without a real server. It lists only the gates that were on
// again by the next real server, which is why no probe can see them.
func documentedGate(c claim, minor int) bool {
	return c.is == validation.Gated && slices.Contains(map[int][]string{
		19: {"PodSpec setHostnameAsFQDN"},
		26: {
			"PodSpec schedulingGates",
			"PodSpec topologySpreadConstraints[].matchLabelKeys",
			"PodSpec topologySpreadConstraints[].minDomains",
			"PodDisruptionBudget spec.unhealthyPodEvictionPolicy",
			"StatefulSet spec.ordinals",
			"StatefulSet spec.persistentVolumeClaimRetentionPolicy",
			"HorizontalPodAutoscaler spec.metrics[].containerResource",
			"PersistentVolume spec.csi.nodeExpandSecretRef",
			"CSIDriver spec.seLinuxMount",
		},
		27: {"MutatingWebhookConfiguration webhooks[].matchConditions", "ValidatingWebhookConfiguration webhooks[].matchConditions"},
		28: {
			"PodSpec initContainers[].restartPolicy",
			"Job spec.backoffLimitPerIndex", "Job spec.maxFailedIndexes", "Job spec.podReplacementPolicy",
		},
	}[minor], c.in+" "+c.path)
}
