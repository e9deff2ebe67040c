package velero

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// never says why Velero restores an object under no filter at all, or returns "".
func never(r schema.GroupResource, obj object.Map) string {
	switch r.String() {
	case "nodes", "events", "events.events.k8s.io", "csinodes.storage.k8s.io", "volumeattachments.storage.k8s.io",
		"backups.velero.io", "restores.velero.io", "resticrepositories.velero.io", "backuprepositories.velero.io":
		return "Velero never restores this resource"
	case pods:
		if phase := object.String(obj, "status", "phase"); phase == "Succeeded" || phase == "Failed" {
			return "Velero does not restore a pod that has ended"
		}
		if annotation(obj, "kubernetes.io/config.mirror") != "" {
			return "Velero does not restore a mirror pod"
		}
	case "jobs.batch":
		if object.String(obj, "status", "completionTime") != "" {
			return "Velero does not restore a job that is complete"
		}
	case "apiservices.apiregistration.k8s.io":
		if object.Get(obj, "metadata", "labels", "kube-aggregator.kubernetes.io/automanaged") != nil {
			return "Velero does not restore an APIService that Kubernetes manages"
		}
	}
	return ""
}
