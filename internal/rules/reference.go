package rules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

func (r *Reference) describe(c compiler, _ schema.GroupKind, kind *catalog.Kind) {
	apply := func(obj object.Map, context *catalog.Context) error {
		for _, fields := range r.Paths {
			for _, path := range fields.Find(obj, nil) {
				value, _ := path.Lookup(obj)
				if reference, ok := value.(object.Map); ok {
					follow(reference, path, context)
				}
			}
		}
		return nil
	}
	kind.Prepend(c.pack.repair(r.Name, "References to old groups, versions and kinds follow.", apply))
}

// follow rewrites a reference to what the target does not serve, if objects of that
// kind are converted to something that it does.
func follow(reference object.Map, path object.Path, c *catalog.Context) {
	old, groupKey := object.GVK(reference), "apiVersion"
	for _, key := range []string{"group", "apiGroup"} {
		if group, ok := reference[key].(string); ok {
			old.Group, old.Version, groupKey = group, "", key
		}
	}
	if reference[groupKey] == nil || !c.Catalog.Converts(old.GroupKind()) {
		return
	}
	next, replaced := c.Catalog.Replacement(c.Target, old)
	if !replaced {
		return
	}
	was := fmt.Sprint(reference[groupKey])
	reference[groupKey], reference["kind"] = next.Group, next.Kind
	if groupKey == "apiVersion" {
		reference[groupKey] = next.GroupVersion().String()
	}
	c.Change(path, fmt.Sprintf("now names %s %s, since the target does not serve %s %s", reference[groupKey], next.Kind, was, old.Kind))
}
