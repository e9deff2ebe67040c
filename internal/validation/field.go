package validation

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Type is the kind of value that a Field contains.
type Type uint8

// The types of fields. Any is for RawExtension, and for all that is not published.
const (
	Any Type = iota
	Object
	Map
	List
	String
	Int32
	Int64
	Number
	Boolean
	IntOrString
	Quantity
)

// Field is one node of a schema that OpenAPI publishes. Nodes are shared, may form
// cycles, and are read only.
type Field struct {
	Type Type
	// Fields are the members of an Object; Items those of a List or a Map.
	Fields map[string]*Field
	Items  *Field
	// Anchor is set for a type whose facts apply wherever it is embedded.
	Anchor string
	// Open is set for an Object that also keeps unknown fields.
	Open bool
	// Loose is set where a value of another type may be accepted too, here and below.
	Loose bool
	// Enum and Required are as published. Servers do not enforce all of that.
	Enum     []string
	Required []string

	// The rest is what a server of this minor was seen to do.

	// EnumEnforced is set where a value outside Enum is refused.
	EnumEnforced bool
	// Enforced is the part of Required without which an object is rejected.
	Enforced []string
	// Unvalidated is set where neither is enforced, here or below.
	Unvalidated bool
	// Gated is set where a feature gate that is off by default drops the value.
	// Kept is the one value that the server keeps even then, if there is one.
	Gated bool
	Kept  any
}

// at returns the field at a path, or nil where none describes it, and whether a value there is kept.
func (f *Field) at(path object.Path) (_ *Field, kept bool) {
	for _, step := range path {
		switch {
		case f.Items != nil:
			f = f.Items
		case f.Fields[step.Key] != nil:
			f = f.Fields[step.Key]
		default:
			return nil, f.Type == Any || f.Open
		}
	}
	return f, true
}

// fieldBuilder turns the definitions of one document into fields, each once.
type fieldBuilder struct {
	definitions map[string]json.RawMessage
	minor       int
	fields      map[string]*Field
	err         error
}

func newFieldBuilder(definitions map[string]json.RawMessage, minor int) *fieldBuilder {
	return &fieldBuilder{definitions: definitions, minor: minor, fields: map[string]*Field{}}
}

func (b *fieldBuilder) schema(name, kind string) (*Schema, error) {
	root := b.named(name)
	if err := b.err; err != nil {
		*b = *newFieldBuilder(b.definitions, b.minor)
		return nil, err
	}
	s := &Schema{Fields: root.clone()}
	if builtinDefinition(name) {
		s.Fields.learn(kind, b.minor)
	} else {
		// Aggregated APIs publish Go structs that have their own JSON spelling.
		s.Fields.Loose = true
	}
	return s, nil
}

func (b *fieldBuilder) named(name string) *Field {
	if f, ok := b.fields[name]; ok {
		return f
	}
	f := new(Field)
	b.fields[name] = f
	short := name[strings.LastIndexByte(name, '.')+1:]
	if !builtinDefinition(name) {
		short = ""
	}
	switch short {
	case "Quantity":
		f.Type = Quantity
	case "IntOrString":
		f.Type = IntOrString
	case "RawExtension":
	case "CustomResourceSubresourceStatus":
		// An empty struct is published like an object that may contain anything.
		f.Type = Object
	case "JSONSchemaPropsOrArray", "JSONSchemaPropsOrBool":
		// These are published without a type, yet what is inside them is pruned.
		f = b.named(strings.TrimSuffix(name, short) + JSONSchemaAnchor)
		b.fields[name] = f
	default:
		b.fill(f, b.parse(name, b.definitions[name]))
	}
	if short == PodSpecAnchor || short == JSONSchemaAnchor {
		f.Anchor, f.Loose = short, short == JSONSchemaAnchor
		f.learn(short, b.minor)
	}
	return f
}

func (b *fieldBuilder) parse(name string, raw json.RawMessage) *definition {
	d := new(definition)
	if err := json.Unmarshal(raw, d); err != nil && b.err == nil {
		b.err = fmt.Errorf("reading the definition of %s: %w", name, err)
	}
	return d
}

func (b *fieldBuilder) field(d *definition) *Field {
	if d != nil && d.Ref != "" {
		return b.named(d.Ref)
	}
	f := new(Field)
	if d != nil {
		b.fill(f, d)
	}
	return f
}

func (b *fieldBuilder) fill(f *Field, d *definition) {
	for _, value := range d.Enum {
		if s, ok := value.(string); ok {
			f.Enum = append(f.Enum, s)
		}
	}
	switch {
	case d.IntOrString, d.Format == "int-or-string":
		f.Type = IntOrString
	case len(d.Properties) > 0:
		f.Type, f.Required, f.Open = Object, d.Required, d.KeepUnknown || len(d.Values) > 0
		f.Fields = make(map[string]*Field, len(d.Properties))
		for key, property := range d.Properties {
			f.Fields[key] = b.field(property)
		}
	case d.values() != nil:
		f.Type, f.Items = Map, b.field(d.values())
	case d.Type == "array":
		f.Type, f.Items = List, b.field(d.Items)
	case d.Type == "string":
		f.Type = String
	case d.Type == "integer" && d.Format == "int32":
		f.Type = Int32
	case d.Type == "integer":
		f.Type = Int64
	case d.Type == "number":
		f.Type = Number
	case d.Type == "boolean":
		f.Type = Boolean
	}
}
