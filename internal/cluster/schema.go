package cluster

import (
	"errors"
	"reflect"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// ErrNoSchema is wrapped by the error of a target that has no field-level data for
// a kind, as opposed to one that failed to fetch it.
var ErrNoSchema = errors.New("no schema")

// Schema describes one version of one kind. A target returns the same pointer for
// as long as the schema stays the same, so callers may cache by it.
type Schema struct {
	// Structural is a finite tree: where a built-in type contains itself, the inner
	// one keeps all fields.
	Structural *structuralschema.Structural
	// Custom is set for a kind that a CRD defines, and Fields for any other.
	Custom *Custom
	Fields *Field

	// origin is the document that a snapshot has to save, where no CRD is behind it.
	origin *document
}

// Custom is how a server treats the objects of one version of a CRD.
type Custom struct {
	// Validation is nil for an old CRD without a schema.
	Validation *apiextensions.JSONSchemaProps
	// KeepsUnknown is set where nothing is pruned or defaulted, as apiextensions
	// v1beta1 allowed. Validation need not be structural then.
	KeepsUnknown bool
	// StatusSubresource is set where a create ignores the status.
	StatusSubresource bool
	// IgnoresRules is set for a server that is too old to run CEL rules.
	IgnoresRules bool
}

func customSchema(props *apiextensionsv1.JSONSchemaProps, custom *Custom) (*Schema, error) {
	s := &Schema{Structural: anything(), Custom: custom}
	if props == nil {
		custom.KeepsUnknown = true
		return s, nil
	}
	custom.Validation = new(apiextensions.JSONSchemaProps)
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(props, custom.Validation, nil); err != nil {
		return nil, err
	}
	if custom.KeepsUnknown {
		return s, nil
	}
	var err error
	s.Structural, err = structuralschema.NewStructural(custom.Validation)
	return s, err
}

func anything() *structuralschema.Structural {
	return &structuralschema.Structural{Extensions: structuralschema.Extensions{XPreserveUnknownFields: true}}
}

// Same reports whether two schemas keep and accept the same objects. Descriptions
// do not count. It walks both, so remember the answer.
func (s *Schema) Same(other *Schema) bool {
	switch {
	case s == nil || other == nil:
		return false
	case s == other:
		return true
	case s.Custom == nil && s.Fields == nil:
		return reflect.DeepEqual(s, other)
	default:
		return reflect.DeepEqual(s.Custom, other.Custom) && reflect.DeepEqual(s.Fields, other.Fields)
	}
}

// Has reports whether a value at the path survives the server's pruning.
func (s *Schema) Has(path object.Path) bool {
	_, kept := s.walk(path)
	return kept
}

// At returns what describes the field at the path, or nil. The schema may be nil.
func (s *Schema) At(path object.Path) *structuralschema.Structural {
	if s == nil {
		return nil
	}
	node, _ := s.walk(path)
	return node
}

func (s *Schema) walk(path object.Path) (node *structuralschema.Structural, kept bool) {
	node = s.Structural
	for _, segment := range path {
		if node == nil {
			break
		}
		child, named := node.Properties[segment.Key]
		switch {
		case segment.IsIndex:
			node = node.Items
		case named:
			node = &child
		case node.AdditionalProperties != nil:
			node = node.AdditionalProperties.Structural
		default:
			return nil, node.XPreserveUnknownFields
		}
	}
	return node, true
}
