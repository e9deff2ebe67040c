package builtin

import (
	"reflect"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// noSuchLabel is the label, carried by no pod, with which the API server itself
// spells one version's empty selector in the other.
const noSuchLabel = "pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match"

func (r registry) disruptionBudgets() {
	r.link("PodDisruptionBudget", "policy/v1beta1", "policy/v1",
		direction{"An empty selector, which selected no pod, becomes one that selects none.", respellEmptySelector("Exists", "DoesNotExist", "no pod")},
		direction{"An empty selector, which selected every pod, becomes one that selects all.", respellEmptySelector("DoesNotExist", "Exists", "every pod")})
}

// respellEmptySelector replaces an empty selector by a test for noSuchLabel with one
// operator, and a test with the other operator by an empty selector.
func respellEmptySelector(forEmpty, toEmpty, selects string) catalog.Func {
	test := func(operator string) []any { return []any{object.Map{"key": noSuchLabel, "operator": operator}} }
	return func(obj object.Map, c *catalog.Context) error {
		selector := object.Child(obj, "spec", "selector")
		if selector == nil || !object.Empty(selector["matchLabels"]) {
			return nil
		}
		switch expressions := selector["matchExpressions"]; {
		case object.Empty(expressions):
			delete(selector, "matchLabels")
			selector["matchExpressions"] = test(forEmpty)
			c.Change(object.Keys("spec", "selector"), "rewritten to go on selecting "+selects+", because an empty selector means the opposite in the other version")
		case reflect.DeepEqual(expressions, test(toEmpty)):
			clear(selector)
		}
		return nil
	}
}
