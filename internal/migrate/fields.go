package migrate

import (
	"errors"
	"maps"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// lost returns the paths of the values that a user set in before, and that after lacks.
func lost(before, after object.Map, own *validation.Schema) (paths []string) {
	defaults := validation.Source{Schema: func() *validation.Schema { return own }}.Defaults(before)
	for _, d := range diff.Removed(before, after, defaults) {
		if d.ValueOrigin == diff.Set && d.Path[0].Key != "metadata" {
			paths = append(paths, d.Path.String())
		}
	}
	return paths
}

// hidden compares schemas where the objects cannot be compared: a stored version is
// not served, or the rewrite has to pass through a version other than the storage one.
func (c CRD) hidden() ([]string, error) {
	if c.HasWebhook() {
		return nil, nil
	}
	var found []string
	for _, version := range c.Status.StoredVersions {
		passes := []string{c.writeVersion()}
		if !c.Resource().Serves(version) {
			passes = append(passes, c.StorageVersion())
		} else if c.writeVersion() == c.StorageVersion() {
			continue
		}
		for _, through := range slices.Compact(passes) {
			from, errFrom := c.Schema(version, 0)
			to, errTo := c.Schema(through, 0)
			if err := errors.Join(errFrom, errTo); err != nil {
				return nil, err
			}
			for _, path := range lacking(from.Structural, to.Structural, nil) {
				found = append(found, version+" "+path)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(found))), nil
}

// lacking returns the fields that one schema keeps and the other prunes.
func lacking(from, to *structuralschema.Structural, path object.Path) []string {
	if from == nil || to == nil {
		return nil
	}
	paths := lacking(from.Items, to.Items, path.Index(0))
	keepsAny := to.XPreserveUnknownFields || to.AdditionalProperties != nil
	if from.AdditionalProperties != nil && to.AdditionalProperties != nil {
		paths = append(paths, lacking(from.AdditionalProperties.Structural, to.AdditionalProperties.Structural, path.Index(0))...)
	}
	if (from.XPreserveUnknownFields || from.AdditionalProperties != nil) && !keepsAny {
		paths = append(paths, path.Shape()+".*")
	}
	for _, key := range slices.Sorted(maps.Keys(from.Properties)) {
		property := from.Properties[key]
		switch counterpart, kept := validation.Below(to, object.Segment{Key: key}); {
		case len(path) == 0 && (key == "apiVersion" || key == "kind" || key == "metadata"):
		case kept:
			paths = append(paths, lacking(&property, counterpart, path.Key(key))...)
		default:
			paths = append(paths, path.Key(key).Shape())
		}
	}
	return paths
}
