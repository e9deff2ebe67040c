package rules

import (
	"fmt"
	"slices"

	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/rules/expr"
	"github.com/velero-skew/velero-skew/internal/rules/pattern"
)

// targetSchema is CEL's variable target: the schema that an object will meet.
type targetSchema struct {
	target cluster.Target
	gvk    schema.GroupVersionKind
}

func (t targetSchema) lookup(text string) (*cluster.Schema, object.Path, error) {
	fields, err := pattern.Parse(text)
	if err != nil {
		return nil, nil, err
	}
	path, ok := fields.Example()
	if !ok {
		return nil, nil, fmt.Errorf("path %q: target is asked about one field, without * or **", text)
	}
	gvk := t.gvk
	// A step in the middle of a route leads to a version that is not served.
	if served, err := t.target.Kind(gvk.GroupKind()); err == nil && served.Served() && !served.Serves(gvk.Version) {
		gvk.Version = served.Versions[0]
	}
	found, err := t.target.Schema(gvk)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: %w", expr.ErrNoSchema, err)
	}
	return found, path, nil
}

func (t targetSchema) Has(text string) (bool, error) {
	found, path, err := t.lookup(text)
	return err == nil && found.Has(path), err
}

func (t targetSchema) Allows(text string, value any) (bool, error) {
	found, path, err := t.lookup(text)
	if err != nil || !found.Has(path) {
		return false, err
	}
	node := found.Structural
	for i := 0; i < len(path) && node != nil; i++ {
		if child, named := node.Properties[path[i].Key]; named && !path[i].IsIndex {
			node = &child
		} else {
			node = node.Items
		}
	}
	if node == nil || node.ValueValidation == nil || len(node.ValueValidation.Enum) == 0 {
		return true, nil
	}
	return slices.ContainsFunc(node.ValueValidation.Enum, func(allowed structuralschema.JSON) bool {
		return scalarKey(allowed.Object) == scalarKey(value)
	}), nil
}
