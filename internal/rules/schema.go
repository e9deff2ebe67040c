package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/velero-skew/velero-skew/internal/object"
)

// JSONSchema returns the format as a JSON Schema for editors. It is made from the
// structs that the parser fills, so the two know the same keys.
func (f *Format) JSONSchema() ([]byte, error) {
	definitions := object.Map{}
	root := structSchema(reflect.TypeFor[Pack](), definitions)
	object.Child(definitions, "Operation", "properties", "call")["enum"] = slices.Sorted(maps.Keys(f.calls))
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "velero-skew rule pack"
	root["definitions"] = definitions
	text, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		return nil, fmt.Errorf("writing the JSON Schema: %w", err)
	}
	return append(text, '\n'), nil
}

func typeSchema(t reflect.Type, definitions object.Map) object.Map {
	switch t {
	case reflect.TypeFor[Literal]():
		return object.Map{}
	case reflect.TypeFor[Path](), reflect.TypeFor[string]():
		return object.Map{"type": "string"}
	case reflect.TypeFor[Expression](), reflect.TypeFor[Condition]():
		return object.Map{"type": []string{"string", "boolean", "number"}}
	}
	switch t.Kind() {
	case reflect.Bool:
		return object.Map{"type": "boolean"}
	case reflect.Pointer:
		return typeSchema(t.Elem(), definitions)
	case reflect.Map:
		return object.Map{"type": "object", "additionalProperties": typeSchema(t.Elem(), definitions)}
	case reflect.Slice:
		item := typeSchema(t.Elem(), definitions)
		return object.Map{"anyOf": []any{object.Map{"type": "array", "items": item}, item}}
	}
	if _, started := definitions[t.Name()]; !started {
		definitions[t.Name()] = nil // Operations contain operations.
		definitions[t.Name()] = structSchema(t, definitions)
	}
	return object.Map{"$ref": "#/definitions/" + t.Name()}
}

func structSchema(t reflect.Type, definitions object.Map) object.Map {
	properties := object.Map{}
	var required []string
	keys, fields := fieldsOf(t)
	for _, key := range keys {
		f := fields[key]
		property := typeSchema(f.Type, definitions)
		property["description"] = f.Tag.Get("doc")
		if len(f.enum) > 0 {
			property["enum"] = f.enum
		}
		properties[f.key] = property
		if f.required {
			required = append(required, f.key)
		}
	}
	described := object.Map{"type": "object", "properties": properties, "additionalProperties": false}
	if required != nil {
		described["required"] = required
	}
	return described
}
