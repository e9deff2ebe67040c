package validation

import (
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
)

// Likeness says whether the schemas of two CRDs could describe one thing.
type Likeness int

// The likenesses, least first.
const (
	Unlike Likeness = iota
	// Untold is for a schema that names no fields.
	Untold
	// Like schemas have in common at least half of the fields of the smaller spec.
	Like
	// VeryLike ones do so also inside each object that both require.
	VeryLike
)

// Likeness compares two schemas. Either may be nil.
func (s *Schema) Likeness(other *Schema) Likeness { return likeness(s.spec(), other.spec()) }

// spec returns the part that users fill in, which a few kinds have at the top.
func (s *Schema) spec() apiextensions.JSONSchemaProps {
	if s == nil || s.Custom == nil || s.Custom.Validation == nil {
		return apiextensions.JSONSchemaProps{}
	}
	root := *s.Custom.Validation
	if spec, ok := root.Properties["spec"]; ok {
		return spec
	}
	root.Properties = maps.Clone(root.Properties)
	for _, key := range []string{"apiVersion", "kind", "metadata", "status"} {
		delete(root.Properties, key)
	}
	return root
}

func likeness(a, b apiextensions.JSONSchemaProps) Likeness {
	common, most := 0, VeryLike
	for key, ours := range a.Properties {
		if theirs, ok := b.Properties[key]; ok {
			common++
			if slices.Contains(a.Required, key) && slices.Contains(b.Required, key) && likeness(ours, theirs) == Unlike {
				most = Like
			}
		}
	}
	switch fewer := min(len(a.Properties), len(b.Properties)); {
	case fewer == 0:
		return Untold
	case 2*common < fewer:
		return Unlike
	default:
		return most
	}
}
