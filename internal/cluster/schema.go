package cluster

import (
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Schema describes one version of one kind. A target returns the same pointer for
// as long as the schema stays the same, so callers may cache by it.
type Schema struct {
	Structural *structuralschema.Structural
}

// Has reports whether a value at the path survives the server's pruning.
func (s *Schema) Has(path object.Path) bool {
	node := s.Structural
	for _, segment := range path {
		if node == nil {
			return true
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
			return node.XPreserveUnknownFields
		}
	}
	return true
}
