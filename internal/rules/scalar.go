package rules

import (
	"encoding/json"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/rules/expr"
)

// Path is a pattern in a pack.
type Path struct{ pattern.Pattern }

// Expression is CEL that gives a value.
type Expression struct {
	Position
	expr.Expr
}

// Condition is CEL that gives true or false.
type Condition struct{ Expression }

// Literal is any JSON value.
type Literal struct {
	Value any
	// key is the key that the value stands under in a map operation, in its own type.
	key any
}

// noKey is the scalarKey of a list or a map. No YAML text contains it.
const noKey = "\x00"

// scalarKey returns a value as the key of a YAML map spells it.
func scalarKey(value any) string {
	switch value.(type) {
	case string, bool, int64, float64:
		return fmt.Sprint(value)
	default:
		return noKey
	}
}

func (d *decoder) expression(node *yaml.Node, e *Expression, condition bool) (err error) {
	e.Position, e.Environment = d.at(node), d.environment
	if e.Source, err = d.text(node, "a CEL expression"); err != nil || d.lazy {
		return err
	}
	if err := e.Check(condition); err != nil {
		return e.errorf("the CEL expression does not compile: %w", err)
	}
	return nil
}

// literal keeps integers exact, and dates as the text that they are in JSON.
func (d *decoder) literal(node *yaml.Node) (any, error) {
	node = resolve(node)
	switch node.Kind {
	case yaml.MappingNode:
		entries, err := d.entries(node)
		fields := make(object.Map, len(entries))
		for _, entry := range entries {
			if fields[entry.key.Value], err = d.literal(entry.value); err != nil {
				break
			}
		}
		return fields, err
	case yaml.SequenceNode:
		list := make([]any, len(node.Content))
		for i, item := range node.Content {
			var err error
			if list[i], err = d.literal(item); err != nil {
				return nil, err
			}
		}
		return list, nil
	}
	var value any
	if !slices.Contains([]string{"!!null", "!!bool", "!!int", "!!float"}, node.ShortTag()) {
		return node.Value, nil
	}
	err := node.Decode(&value)
	if _, tooLarge := value.(uint64); err == nil && !tooLarge {
		// Through JSON, a number gets the type that it has in an object.
		if text, err := json.Marshal(value); err == nil {
			err = utiljson.Unmarshal(text, &value)
			return value, err
		}
	}
	return nil, d.at(node).errorf("JSON cannot hold %s; quote it if it is text", node.Value)
}
