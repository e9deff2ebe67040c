package object

import (
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// LastApplied is the annotation in which kubectl keeps the manifest that it applied.
const LastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// The annotations on restored objects.
const (
	AnnotationFrom    = "velero-skew/from"
	AnnotationLost    = "velero-skew/lost"
	AnnotationChanged = "velero-skew/changed"
)

// CRDs is the resource of CustomResourceDefinitions.
func CRDs() schema.GroupResource {
	return schema.GroupResource{Group: "apiextensions.k8s.io", Resource: "customresourcedefinitions"}
}

// ServerAssigned reports whether a key of metadata is valid only in the cluster that
// stored the object. Velero takes these off.
func ServerAssigned(key string) bool {
	switch key {
	case "generateName", "selfLink", "uid", "resourceVersion", "generation", "creationTimestamp",
		"deletionTimestamp", "deletionGracePeriodSeconds", "ownerReferences":
		return true
	default:
		return false
	}
}

// Controller returns the owner reference of what controls an object, or nil.
func Controller(obj Map) Map {
	return First(Get(obj, "metadata", "ownerReferences"), func(owner Map) bool { return owner["controller"] == true })
}

// OwnerKind returns the kind of a workload, or of a reference to one, under its name of today.
func OwnerKind(owner Map) schema.GroupKind {
	kind := GVK(owner).GroupKind()
	if kind.Group == "extensions" {
		kind.Group = "apps"
	}
	return kind
}

// Labels returns metadata.labels, for a selector to match.
func Labels(obj Map) labels.Set {
	set := labels.Set{}
	for key, value := range Child(obj, "metadata", "labels") {
		set[key], _ = value.(string)
	}
	return set
}

// Body returns an object without the fields that every object has. It is no deep copy.
func Body(obj Map) Map {
	body := maps.Clone(obj)
	for _, key := range []string{"apiVersion", "kind", "metadata", "status"} {
		delete(body, key)
	}
	return body
}

// GuessResource returns the usual resource of a kind that no cluster can be asked about.
func GuessResource(kind schema.GroupKind) schema.GroupResource {
	guess, singular := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	if stem, ok := strings.CutSuffix(singular.Resource, "y"); ok && strings.TrimRight(stem, "aeiou") != stem {
		guess.Resource = stem + "ys" // Gateway
	}
	return guess.GroupResource()
}

// Confidential reports whether an object's data must not be shown: it is a Secret,
// or a ConfigMap in which Helm keeps a release with the Secrets of its chart.
func Confidential(obj Map) bool {
	switch strings.ToLower(String(obj, "kind")) {
	case "secret":
		return !strings.Contains(String(obj, "apiVersion"), "/")
	case "configmap":
		labels := Child(obj, "metadata", "labels")
		return labels["owner"] == "helm" || labels["OWNER"] == "TILLER"
	default:
		return false
	}
}

// Quotable reports whether a message may quote an object's values. An add-on's own
// kind Secret is taken at its word too.
func Quotable(obj Map) bool { return obj["kind"] != "Secret" && !Confidential(obj) }

// Annotate sets an annotation of an object or a template.
func Annotate(obj Map, key, text string) { Ensure(obj, "metadata", "annotations")[key] = text }

// Unannotate removes one, and leaves no empty map behind.
func Unannotate(obj Map, key string) {
	annotations := Child(obj, "metadata", "annotations")
	if _, has := annotations[key]; has && len(annotations) == 1 {
		delete(Child(obj, "metadata"), "annotations")
	}
	delete(annotations, key)
}

// AnnotationRoom returns how many bytes of annotations a server takes beyond an object's own.
func AnnotationRoom(obj Map) int {
	room := validation.TotalAnnotationSizeLimitB
	for key := range Child(obj, "metadata", "annotations") {
		room -= len(key) + len(String(obj, "metadata", "annotations", key))
	}
	return room
}

// Ref names one object of a backup, as Velero files it.
type Ref struct {
	Resource  schema.GroupResource
	Namespace string
	Name      string
}

// RefTo names an object by a resource such as "cronjobs.batch".
func RefTo(resource, namespace, name string) Ref {
	return Ref{schema.ParseGroupResource(resource), namespace, name}
}

// String prints "cronjobs.batch shop/invoices".
func (r Ref) String() string { return r.Resource.String() + " " + r.Key() }

// Key prints "shop/invoices", or the name alone for a cluster-scoped object.
func (r Ref) Key() string {
	if r.Namespace == "" {
		return r.Name
	}
	return r.Namespace + "/" + r.Name
}
