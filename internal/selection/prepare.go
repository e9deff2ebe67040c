package selection

import (
	"github.com/velero-skew/velero-skew/internal/object"
)

// Prepare does in place what Velero's own actions must do before a server takes an
// object: it removes what the source assigned and the target assigns anew.
func Prepare(obj object.Map) {
	spec := object.Child(obj, "spec")
	switch object.GVK(obj).GroupKind().String() {
	case "Service":
		if spec["clusterIP"] != "None" {
			delete(spec, "clusterIP")
			delete(spec, "clusterIPs")
		}
		delete(spec, "healthCheckNodePort")
		for _, port := range object.List(spec, "ports") {
			if port, ok := port.(object.Map); ok {
				delete(port, "nodePort")
			}
		}
	case "Pod":
		delete(spec, "nodeName")
		delete(spec, "priority")
	case "Job.batch":
		for _, label := range []string{"controller-uid", "batch.kubernetes.io/controller-uid"} {
			delete(object.Child(spec, "selector", "matchLabels"), label)
			delete(object.Child(spec, "template", "metadata", "labels"), label)
		}
	}
}
