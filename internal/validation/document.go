package validation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

// Document is what is kept of an OpenAPI document. Definitions stay as JSON until a
// kind needs them.
type Document struct {
	// V3 is set for OpenAPI v3, which alone publishes a CRD's schema whole.
	V3 bool `json:"v3,omitempty"`
	// Kinds leads from "apps/v1 Deployment" to the name of its definition.
	Kinds       map[string]string          `json:"kinds"`
	Definitions map[string]json.RawMessage `json:"definitions"`

	mu      sync.Mutex
	schemas map[string]*Schema
	builder *fieldBuilder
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

// KindName is the "apps/v1 Deployment" of messages and of stored schemas.
func KindName(gvk schema.GroupVersionKind) string {
	return gvk.GroupVersion().String() + " " + gvk.Kind
}

// NewDocument returns a document that describes nothing.
func NewDocument() *Document {
	return &Document{Kinds: map[string]string{}, Definitions: map[string]json.RawMessage{}}
}

// OfRelease returns the embedded document of a Kubernetes release.
func OfRelease(minor int) (*Document, error) {
	rows, err := embedded.Definitions(minor)
	if err != nil {
		return nil, fmt.Errorf("the embedded schemas are damaged: %w", err)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%w: the embedded data of Kubernetes 1.%d has versions but no field-level data; use the live cluster or a snapshot of it to check fields", ErrNoSchema, minor)
	}
	doc := NewDocument()
	for _, row := range rows {
		name, row, _ := bytes.Cut(row, []byte("\t"))
		kind, raw, _ := bytes.Cut(row, []byte("\t"))
		doc.Definitions[string(name)] = raw
		if len(kind) > 0 {
			doc.Kinds[string(kind)] = string(name)
		}
	}
	return doc, nil
}

// Describes reports whether the document has a kind and all that the kind refers to.
func (doc *Document) Describes(gvk schema.GroupVersionKind) bool { return NewDocument().Add(doc, gvk) }

// Add copies a kind from another document, and reports whether that has all of it.
func (doc *Document) Add(from *Document, gvk schema.GroupVersionKind) bool {
	name, ok := from.Kinds[KindName(gvk)]
	doc.V3, doc.Kinds[KindName(gvk)] = from.V3, name
	return ok && from.collect(name, doc.Definitions)
}

// collect adds a definition and those that it refers to, and reports whether all exist.
func (doc *Document) collect(name string, into map[string]json.RawMessage) bool {
	if _, seen := into[name]; seen {
		return true
	}
	raw, ok := doc.Definitions[name]
	if !ok {
		return false
	}
	into[name] = raw
	return !slices.ContainsFunc(references(raw), func(ref string) bool { return !doc.collect(ref, into) })
}

// references lists the definitions that one refers to.
func references(raw json.RawMessage) (names []string) {
	var walk func(d *definition)
	walk = func(d *definition) {
		if d == nil {
			return
		}
		if d.Ref != "" {
			names = append(names, d.Ref)
		}
		walk(d.Items)
		walk(d.values())
		for _, property := range d.Properties {
			walk(property)
		}
	}
	var d definition
	_ = json.Unmarshal(raw, &d) // Building the schema reports a definition that is broken.
	walk(&d)
	return names
}

// values describes the values of a map. It is nil for additionalProperties: true.
func (d *definition) values() (values *definition) {
	if json.Unmarshal(d.Values, &values) != nil {
		return nil
	}
	return values
}

// Schema returns the schema of a kind on a server of a minor.
func (doc *Document) Schema(gvk schema.GroupVersionKind, minor int) (*Schema, error) {
	doc.mu.Lock()
	defer doc.mu.Unlock()
	if doc.builder == nil {
		doc.builder, doc.schemas = newFieldBuilder(doc.Definitions, minor), map[string]*Schema{}
	}
	kind := KindName(gvk)
	if doc.schemas[kind] != nil {
		return doc.schemas[kind], nil
	}
	s := doc.custom(doc.Kinds[kind], minor)
	if s == nil {
		var err error
		if s, err = doc.builder.schema(doc.Kinds[kind], gvk.Kind); err != nil {
			return nil, fmt.Errorf("%w for %s: %w", ErrNoSchema, kind, err)
		}
		doc.schemas[kind] = s
	}
	s.Document = doc
	return s, nil
}

// custom recovers a CRD's schema from what OpenAPI v3 publishes of it, for a user
// who may not read CRDs. Such a definition refers to nothing but its metadata.
func (doc *Document) custom(name string, minor int) *Schema {
	raw := doc.Definitions[name]
	if !doc.V3 || builtinDefinition(name) || len(references(raw)) != 1 {
		return nil
	}
	var props apiextensionsv1.JSONSchemaProps
	if json.Unmarshal(raw, &props) != nil || props.Properties["metadata"].Ref == nil {
		return nil
	}
	props.Properties["metadata"] = apiextensionsv1.JSONSchemaProps{Type: "object"}
	s, err := OfCRD(&props, Custom{StatusSubresource: true, Minor: minor})
	if err != nil {
		return nil
	}
	return s
}
