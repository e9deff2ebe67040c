package builtin

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// renamedFields registers the kinds whose versions differ in a few fields.
func (r registry) renamedFields() {
	for _, kind := range []string{"SubjectAccessReview", "LocalSubjectAccessReview"} {
		r.link(kind, "authorization.k8s.io/v1beta1", "authorization.k8s.io/v1",
			direction{"`group` becomes `groups`.", moves("spec.group", "spec.groups")},
			direction{"`groups` becomes `group`.", moves("spec.groups", "spec.group")})
	}
	r.link("RuntimeClass", "node.k8s.io/v1alpha1", "node.k8s.io/v1beta1",
		direction{"The fields of `spec` move to the top, and `runtimeHandler` becomes `handler`.",
			moves("spec.runtimeHandler", "handler", "spec.overhead", "overhead", "spec.scheduling", "scheduling")},
		direction{"The fields move into `spec`, and `handler` becomes `runtimeHandler`.",
			moves("handler", "spec.runtimeHandler", "overhead", "spec.overhead", "scheduling", "spec.scheduling")})
	r.alike("RuntimeClass", "node.k8s.io/v1beta1", "node.k8s.io/v1")
	r.link("LeaseCandidate", "coordination.k8s.io/v1alpha1", "coordination.k8s.io/v1alpha2",
		direction{"The first of `preferredStrategies` becomes `strategy`. The others are lost.", keepFirstStrategy},
		direction{"`strategy` becomes the only one of `preferredStrategies`.", listStrategy})
	r.link("StorageVersionMigration", "storagemigration.k8s.io/v1alpha1", "storagemigration.k8s.io/v1beta1",
		direction{"`resource.version` and `continueToken`, which the server now keeps track of, are left out.", migrationFromAlpha},
		direction{"`resource.version` is set to the target's preferred version of the resource.", migrationToAlpha})
}

func keepFirstStrategy(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	for i, strategy := range object.List(spec, "preferredStrategies") {
		if i == 0 {
			spec["strategy"] = strategy
			delete(spec, "preferredStrategies")
			continue
		}
		c.Lose(object.Keys("spec", "preferredStrategies").Index(i), "later versions have room for one strategy")
	}
	return nil
}

func listStrategy(obj object.Map, _ *catalog.Context) error {
	spec := object.Child(obj, "spec")
	if strategy := take(spec, "strategy"); strategy != nil {
		spec["preferredStrategies"] = []any{strategy}
	}
	return nil
}

func migrationFromAlpha(obj object.Map, c *catalog.Context) error {
	if take(object.Child(obj, "spec", "resource"), "version") != nil {
		c.Change(object.Keys("spec", "resource", "version"), "left out: the server now picks the version to read in")
	}
	if take(object.Child(obj, "spec"), "continueToken") != nil {
		c.Change(object.Keys("spec", "continueToken"), "left out: it marks a place in the source's storage")
	}
	return nil
}

func migrationToAlpha(obj object.Map, c *catalog.Context) error {
	named := object.Child(obj, "spec", "resource")
	if named != nil {
		resource, err := c.Target.Resource(schema.GroupResource{Group: object.String(named, "group"), Resource: object.String(named, "resource")})
		if err == nil && resource.Served() {
			named["version"] = resource.Versions[0]
			c.Change(object.Keys("spec", "resource", "version"), "set to the target's preferred version, because v1alpha1 requires one")
			return nil
		}
	}
	return catalog.ErrorAt(object.Keys("spec", "resource"), "v1alpha1 needs a version of the resource, and the target serves none",
		"Install it first, or leave the migration out")
}
