package object

import "k8s.io/apimachinery/pkg/runtime/schema"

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
