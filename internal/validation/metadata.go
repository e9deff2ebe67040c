package validation

import (
	"k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/velero-skew/velero-skew/internal/object"
)

// metadata checks the object's own metadata, which no kind's schema can change.
func (f *report) metadata() {
	for key, value := range object.Child(f.root, "metadata") {
		switch key {
		case "managedFields", "clusterName", "finalizers":
		case "name", "generateName", "namespace":
			if !isText(value) {
				f.reject(object.Keys("metadata", key), "must be a string")
			}
		case "labels", "annotations":
			f.textMap(key, value)
		default:
			if !object.ServerAssigned(key) {
				f.drop(object.Keys("metadata", key), value, false)
			}
		}
	}
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok || value == nil
}

func (f *report) textMap(key string, value any) {
	entries, ok := value.(object.Map)
	if !ok && value != nil {
		f.reject(object.Keys("metadata", key), "must be an object")
	}
	for name, entry := range entries {
		if !isText(entry) {
			f.reject(object.Keys("metadata", key, name), "must be a string")
		}
	}
}

// customMetadata applies the rules for names, labels and annotations that apply to
// every custom resource. A rule that moves fields into metadata can break them.
func customMetadata(obj object.Map) field.ErrorList {
	at := field.NewPath("metadata")
	errs := metavalidation.ValidateLabels(texts(obj, "labels"), at.Child("labels"))
	errs = append(errs, validation.ValidateAnnotations(texts(obj, "annotations"), at.Child("annotations"))...)
	if name := object.Name(obj); name != "" {
		for _, message := range validation.NameIsDNSSubdomain(name, false) {
			errs = append(errs, field.Invalid(at.Child("name"), name, message))
		}
	}
	return errs
}

func texts(obj object.Map, key string) map[string]string {
	entries := object.Child(obj, "metadata", key)
	out := make(map[string]string, len(entries))
	for name, entry := range entries {
		out[name], _ = entry.(string)
	}
	return out
}
