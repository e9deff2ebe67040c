package export

import (
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// stored tells an object that came from a server from one that someone wrote.
func stored(obj object.Map) bool { return object.String(obj, "metadata", "uid") != "" }

// controlled reports whether a controller made the object, and will make it again.
func controlled(obj object.Map) bool {
	return stored(obj) && object.Controller(obj) != nil
}

// clean takes off what servers and tools have written. It may change obj.
func clean(obj object.Map) object.Map {
	if stored(obj) {
		obj = velero.Strip(obj)
		velero.PrepareManifest(obj)
	}
	delete(obj, "status")
	metadata := object.Child(obj, "metadata")
	delete(metadata, "managedFields")
	dropKeys(metadata, "labels", velerov1.BackupNameLabel, velerov1.RestoreNameLabel)
	dropKeys(metadata, "annotations", object.LastApplied, "deployment.kubernetes.io/revision", object.AnnotationFrom, object.AnnotationLost, object.AnnotationChanged)
	return obj
}

// dropKeys removes keys from a field, and the field if that leaves it empty.
func dropKeys(parent object.Map, field string, keys ...string) {
	child := object.Child(parent, field)
	for _, key := range keys {
		delete(child, key)
	}
	if child != nil && len(child) == 0 {
		delete(parent, field)
	}
}
