// Package validation models one version of one kind, from a CRD or from OpenAPI. It tells
// which fields of an object a server would prune without a word, and which values it
// would reject. Custom resources go through Kubernetes' own pruning and validation.
package validation

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// ErrNoSchema is wrapped by the error of a target that has no field-level data for
// a kind, as opposed to one that failed to fetch it.
var ErrNoSchema = errors.New("no schema")

// Schema describes one version of one kind. It is safe for concurrent use.
type Schema struct {
	// Structural and Custom are set for a kind that a CRD defines, and Fields for any other.
	Structural *structuralschema.Structural
	Custom     *Custom
	Fields     *Field
	// Document is the OpenAPI that the schema comes from, if it comes from no CRD.
	Document *Document

	validators func() *validators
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
	// Minor is the server's release, which decides what is validated, or 0 if unknown.
	Minor int
}

// OfCRD returns the schema of a CRD's version. Its openAPIV3Schema may be nil.
func OfCRD(props *apiextensionsv1.JSONSchemaProps, custom Custom) (*Schema, error) {
	s := &Schema{Structural: &structuralschema.Structural{Extensions: structuralschema.Extensions{XPreserveUnknownFields: true}}, Custom: &custom}
	s.validators = sync.OnceValue(s.compile)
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
	(&structuralschema.Visitor{Structural: withFixedMessages}).Visit(s.Structural)
	return s, err
}

// withFixedMessages keeps a node's rules from computing a message, which could quote a password.
func withFixedMessages(node *structuralschema.Structural) (changed bool) {
	node.XValidations = slices.Clone(node.XValidations)
	for i := range node.XValidations {
		node.XValidations[i].MessageExpression = ""
	}
	return node.XValidations != nil
}

// Same reports whether two schemas keep and accept the same objects. Descriptions
// do not count.
func (s *Schema) Same(other *Schema) bool {
	return s != nil && other != nil && reflect.DeepEqual(s.Custom, other.Custom) && reflect.DeepEqual(s.Fields, other.Fields)
}

// Has reports whether a value at the path survives the server's pruning.
func (s *Schema) Has(path object.Path) bool {
	_, kept := s.walk(path)
	return kept
}

// At returns what a CRD says of the field at the path, or nil. The schema may be nil.
func (s *Schema) At(path object.Path) *structuralschema.Structural {
	if s == nil {
		return nil
	}
	node, _ := s.walk(path)
	return node
}

// Allows reports whether the schema has a field, and either no enum for it or one with the value.
func (s *Schema) Allows(path object.Path, value any) bool {
	if s.Fields != nil {
		field, kept := s.Fields.at(path)
		text, _ := value.(string)
		return kept && (field == nil || field.Enum == nil || slices.Contains(field.Enum, text))
	}
	node, kept := s.walk(path)
	if node == nil || node.ValueValidation == nil || len(node.ValueValidation.Enum) == 0 {
		return kept
	}
	return slices.ContainsFunc(node.ValueValidation.Enum, func(allowed structuralschema.JSON) bool { return diff.Equal(allowed.Object, value) })
}

func (s *Schema) walk(path object.Path) (node *structuralschema.Structural, kept bool) {
	if s.Fields != nil {
		_, kept = s.Fields.at(path)
		return nil, kept
	}
	node = s.Structural
	for _, segment := range path {
		node, kept = Below(node, segment)
		if !kept {
			return nil, false
		}
	}
	return node, true
}

// Below takes one step down a schema. It returns nil where nothing describes the
// field, and whether the field survives pruning, as all does below a nil node.
func Below(node *structuralschema.Structural, step object.Segment) (child *structuralschema.Structural, kept bool) {
	if node == nil {
		return nil, true
	}
	switch property, named := node.Properties[step.Key]; {
	case step.IsIndex:
		return node.Items, true
	case named:
		return &property, true
	case node.AdditionalProperties != nil:
		return node.AdditionalProperties.Structural, true
	default:
		return nil, node.XPreserveUnknownFields
	}
}
