package cluster

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// document is what is kept of an OpenAPI document. Definitions stay as JSON until a
// kind needs them.
type document struct {
	// V3 is set for OpenAPI v3, which alone publishes a CRD's schema whole.
	V3 bool `json:"v3,omitempty"`
	// Kinds leads from "apps/v1 Deployment" to the name of its definition.
	Kinds       map[string]string          `json:"kinds"`
	Definitions map[string]json.RawMessage `json:"definitions"`

	schemas  memo[schema.GroupVersionKind, *Schema]
	building sync.Mutex
	builder  *fieldBuilder
}

// definition is the part of an OpenAPI schema that gives an object its structure.
type definition struct {
	Ref         string                 `json:"$ref"`
	Type        string                 `json:"type"`
	Format      string                 `json:"format"`
	Properties  map[string]*definition `json:"properties"`
	Items       *definition            `json:"items"`
	Values      json.RawMessage        `json:"additionalProperties"`
	Required    []string               `json:"required"`
	Enum        []any                  `json:"enum"`
	KeepUnknown bool                   `json:"x-kubernetes-preserve-unknown-fields"`
	IntOrString bool                   `json:"x-kubernetes-int-or-string"`
}

// describes reports whether the document has a kind and all that the kind refers to.
func (doc *document) describes(gvk schema.GroupVersionKind) bool {
	name, ok := doc.Kinds[kindName(gvk)]
	return ok && doc.collect(name, map[string]json.RawMessage{})
}

// collect adds a definition and those that it refers to, and reports whether all exist.
func (doc *document) collect(name string, into map[string]json.RawMessage) bool {
	if _, seen := into[name]; seen {
		return true
	}
	raw, ok := doc.Definitions[name]
	if !ok {
		return false
	}
	into[name] = raw
	for _, after := range bytes.Split(raw, []byte(`"$ref":"`))[1:] {
		ref, _, _ := bytes.Cut(after, []byte(`"`))
		if !doc.collect(string(ref), into) {
			return false
		}
	}
	return true
}

func (doc *document) schema(gvk schema.GroupVersionKind, minor int) (*Schema, error) {
	return doc.schemas.get(gvk, func() (*Schema, error) {
		name := doc.Kinds[kindName(gvk)]
		s, err := doc.build(name, gvk.Kind, minor)
		if err != nil {
			return nil, lasting(fmt.Errorf("%w for %s: %w", ErrNoSchema, kindName(gvk), err))
		}
		s.origin = doc
		return s, nil
	})
}

func (doc *document) build(name, kind string, minor int) (*Schema, error) {
	if s := doc.custom(name); s != nil {
		return s, nil
	}
	doc.building.Lock()
	defer doc.building.Unlock()
	if doc.builder == nil {
		doc.builder = newFieldBuilder(doc.Definitions, minor)
	}
	return doc.builder.schema(name, kind)
}

// custom recovers a CRD's schema from what OpenAPI v3 publishes of it, for a user
// who may not read CRDs. Such a definition refers to nothing but its metadata.
func (doc *document) custom(name string) *Schema {
	raw := doc.Definitions[name]
	if !doc.V3 || builtinDefinition(name) || bytes.Count(raw, []byte(`"$ref":"`)) != 1 {
		return nil
	}
	var props apiextensionsv1.JSONSchemaProps
	if json.Unmarshal(raw, &props) != nil || props.Properties["metadata"].Ref == nil {
		return nil
	}
	props.Properties["metadata"] = apiextensionsv1.JSONSchemaProps{Type: "object"}
	s, err := customSchema(&props, &Custom{StatusSubresource: true})
	if err != nil {
		return nil
	}
	return s
}
