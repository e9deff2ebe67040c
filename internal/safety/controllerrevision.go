package safety

import (
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// respellRevision writes a repaired revision as the target's controller will write its
// workload's template, since that compares the two byte by byte.
func respellRevision(revision object.Map, c *catalog.Context) {
	// From this release on, Go's types leave out a time that is not set.
	const omitsZeroTimes = 34
	template := object.Child(revision, "data", "spec", "template")
	holder := object.Map{"apiVersion": "v1", "kind": "PodTemplate", "template": template}
	if target, err := c.Target.Schema(object.GVK(holder)); err == nil {
		for _, dropped := range target.Validate(holder, validation.Source{}).Dropped {
			dropped.Path.Remove(holder)
		}
		template["$patch"] = "replace"
	}
	metadata := []object.Map{object.Child(template, "metadata")}
	for _, volume := range object.Maps(object.Get(template, "spec", "volumes")) {
		metadata = append(metadata, object.Child(volume, "ephemeral", "volumeClaimTemplate", "metadata"))
	}
	for _, fields := range metadata {
		if fields == nil || fields["creationTimestamp"] != nil {
			continue
		}
		if fields["creationTimestamp"] = nil; c.Target.Minor() >= omitsZeroTimes {
			delete(fields, "creationTimestamp")
		}
	}
}
