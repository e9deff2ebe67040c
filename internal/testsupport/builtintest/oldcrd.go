package builtintest

import (
	"fmt"
	"math/rand/v2"

	"github.com/velero-skew/velero-skew/internal/object"
)

// OldCRD returns a v1beta1 CRD with a random schema that is seldom structural, and
// some objects of its kind. The schema accepts many of them, and not all.
func OldCRD(seed uint64, objects int) (crd object.Map, candidates []object.Map) {
	g := generator{rand.New(rand.NewPCG(seed, 1))}
	root := object.Map{"properties": object.Map{"spec": g.schema(3), "extra": g.schema(2)}}
	if g.chance(3) {
		object.Child(root, "properties")["metadata"] = object.Map{"description": "standard", "properties": object.Map{
			"name": object.Map{"maxLength": int64(60)}, "labels": object.Map{"type": "object"},
		}}
		object.Child(root, "properties")["kind"] = object.Map{"minLength": int64(1)}
	}
	if g.chance(3) {
		root[pick(g, "anyOf", "allOf", "oneOf")] = []any{object.Map{"properties": object.Map{pick(g, "spec", "other"): g.schema(1)}}}
	}
	kind, plural := fmt.Sprint("Seed", seed), fmt.Sprint("seeds", seed)
	crd = object.Map{
		"apiVersion": "apiextensions.k8s.io/v1beta1", "kind": "CustomResourceDefinition",
		"metadata": object.Map{"name": plural + ".random.example.com"},
		"spec": object.Map{
			"group": "random.example.com", "version": "v1", "scope": "Cluster",
			"names":      object.Map{"kind": kind, "plural": plural},
			"validation": object.Map{"openAPIV3Schema": root},
		},
	}
	for i := range objects {
		candidate := object.Map{"apiVersion": "random.example.com/v1", "kind": kind, "metadata": object.Map{"name": fmt.Sprint("object-", i)}}
		for _, field := range []string{"spec", pick(g, "extra", "other")} {
			candidate[field] = g.value(object.Child(root, "properties", field), 4)
		}
		candidates = append(candidates, candidate)
	}
	return crd, candidates
}

type generator struct{ *rand.Rand }

func (g generator) chance(oneIn int) bool { return g.IntN(oneIn) == 0 }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) name() string { return pick(g, "a", "b", "c", "metadata") }

func (g generator) schema(depth int) object.Map {
	s := object.Map{}
	shape := pick(g, "object", "object", "object", "map", "array", "string", "integer", "either", "anything")
	switch {
	case shape == "object" && depth > 0:
		s["properties"] = object.Map{g.name(): g.schema(depth - 1), g.name(): g.schema(depth - 1)}
		if g.chance(4) {
			s["additionalProperties"] = true
		}
		if g.chance(4) {
			s["required"] = []any{g.name()}
		}
	case shape == "map":
		shape, s["additionalProperties"] = "object", true
		if depth > 0 && !g.chance(3) {
			s["additionalProperties"] = g.schema(depth - 1)
		}
	case shape == "array" && depth > 0 && !g.chance(3):
		s["items"] = g.schema(depth - 1)
	case shape == "string" && g.chance(2):
		s["pattern"] = "^[a-m]"
	case shape == "integer" && g.chance(2):
		s["minimum"] = int64(2)
	case shape == "either":
		s[pick(g, "anyOf", "oneOf")] = []any{object.Map{"type": "string"}, object.Map{"type": "integer"}}
	}
	if shape != "either" && shape != "anything" && g.chance(2) {
		s["type"] = shape
	}
	for _, keyword := range []string{"description", "title"} {
		if g.chance(6) {
			s[keyword] = "about it"
		}
	}
	if g.chance(6) {
		s["nullable"] = true
	}
	for i := 0; depth > 0 && i < 2 && g.chance(4); i++ {
		if junctor := pick(g, "allOf", "anyOf", "oneOf", "not"); junctor == "not" {
			s[junctor] = g.schema(depth - 1)
		} else {
			s[junctor] = []any{g.schema(depth - 1), g.schema(depth - 1)}
		}
	}
	return s
}

// value mostly follows a schema, and adds fields and nulls that it does not name.
func (g generator) value(s object.Map, depth int) any {
	shape := object.String(s, "type")
	switch {
	case (shape == "" || s["nullable"] == true) && g.chance(5):
		return nil
	case shape != "":
	case s["properties"] != nil && !g.chance(5):
		shape = "object"
	case s["items"] != nil && !g.chance(5):
		shape = "array"
	default:
		shape = pick(g, "object", "array", "string", "integer")
	}
	switch shape {
	case "object":
		fields := object.Map{}
		for i := 0; i < 3 && depth > 0; i++ {
			name := pick(g, g.name(), g.name(), "unnamed")
			field := object.Child(s, "properties", name)
			if field == nil {
				field = object.Child(s, "additionalProperties")
			}
			fields[name] = g.value(field, depth-1)
		}
		return fields
	case "array":
		items := []any{}
		for i := 0; i < 2 && depth > 0; i++ {
			items = append(items, g.value(object.Child(s, "items"), depth-1))
		}
		return items
	case "string":
		return pick(g, "apple", "lime", "plum")
	default:
		return pick[int64](g, 1, 7, 9007199254740993)
	}
}
