package validation

import (
	"sync"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/velero-skew/velero-skew/internal/object"
)

// node tells quickly whether a value is valid. Kubernetes' validator builds a new
// validator for each field of each object, and visits all fields of the schema. Here
// it is built once for each node's own constraints, and only the descent is ours.
type node struct {
	own             *validate.SchemaValidator
	members         map[string]func() *node
	values, entries func() *node
}

func lazyNode(s *spec.Schema) func() *node {
	return sync.OnceValue(func() *node { return newNode(s) })
}

func newNode(s *spec.Schema) *node {
	n, own := new(node), *s
	// These two depend on which members the schema names, so such a node stays whole.
	closed := s.AdditionalProperties != nil && !s.AdditionalProperties.Allows
	if !closed && len(s.PatternProperties) == 0 {
		own.Properties, own.AdditionalProperties = nil, nil
		n.members = make(map[string]func() *node, len(s.Properties))
		for key := range s.Properties {
			n.members[key] = sync.OnceValue(func() *node { return newNode(new(s.Properties[key])) })
		}
		if s.AdditionalProperties != nil && s.AdditionalProperties.Schema != nil {
			n.values = lazyNode(s.AdditionalProperties.Schema)
		}
	}
	if s.Items != nil && s.Items.Schema != nil {
		own.Items, n.entries = nil, lazyNode(s.Items.Schema)
	}
	n.own = validate.NewSchemaValidator(&own, nil, "", strfmt.Default)
	return n
}

func (n *node) valid(value any) bool {
	switch value := value.(type) {
	case object.Map:
		for key, member := range value {
			child, named := n.members[key]
			if !named {
				child = n.values
			}
			if child != nil && !child().valid(member) {
				return false
			}
		}
	case []any:
		for _, item := range value {
			if n.entries != nil && !n.entries().valid(item) {
				return false
			}
		}
	}
	return n.own.Validate(value).IsValid()
}
