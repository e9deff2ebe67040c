package rules

import (
	"cmp"
	"fmt"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// create leaves derived objects for the engine. One without labels gets those of its
// origin, so that a selector which takes the one takes the other.
func (r *run) create(o *Operation, p place) error {
	value, err := r.eval(o.Create, p)
	list, isList := value.([]any)
	if err != nil || value == nil || isList && len(list) == 0 {
		return err
	} else if !isList {
		list = []any{value}
	}
	if err := r.proceed(); err != nil {
		return err
	}
	for _, item := range list {
		obj, _ := item.(object.Map)
		kind, metadata := object.String(obj, "kind"), object.Child(obj, "metadata")
		if checkAPIVersion(object.String(obj, "apiVersion")) != nil || kind == "" || object.Name(obj) == "" {
			return catalog.Blame(fmt.Errorf("the expression at %s must give objects with apiVersion, kind and metadata.name", o.Create.Position))
		}
		if labels := object.Child(r.obj, "metadata", "labels"); metadata["labels"] == nil && len(labels) > 0 {
			metadata["labels"] = object.Copy(labels)
		}
		r.c.Derived = append(r.c.Derived, catalog.Derived{Object: obj, Optional: o.Optional})
		if len(p.path) == 0 {
			p.path = object.Keys("kind")
		}
		r.c.Change(p.path, cmp.Or(o.Reason, fmt.Sprintf("also becomes the %s %s", kind, object.Name(obj))))
	}
	return nil
}
