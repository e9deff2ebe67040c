package validation

import (
	"context"
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/utils/ptr"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation/shortcut"
)

// ruleNode has the CEL rules at one place of a schema. Kubernetes' validator runs them
// unless their shortcuts confirm that all are met.
type ruleNode struct {
	// whole validates all below this place too, and own this place alone.
	whole, own    *cel.Validator
	shortcuts     func() []*shortcut.Rule
	members       map[string]*ruleNode
	values, items *ruleNode
}

func newRuleNode(whole *cel.Validator) *ruleNode {
	if whole == nil {
		return nil
	}
	own := *whole
	own.Properties, own.AdditionalProperties, own.Items = nil, nil, nil
	n := &ruleNode{whole: whole, own: &own, members: map[string]*ruleNode{}, values: newRuleNode(whole.AdditionalProperties), items: newRuleNode(whole.Items)}
	for key, member := range whole.Properties {
		n.members[key] = newRuleNode(&member)
	}
	n.shortcuts = sync.OnceValue(func() (all []*shortcut.Rule) {
		for _, rule := range whole.Schema.XValidations {
			// A create has no old object, and runs such a rule only if that is optional.
			if short := shortcut.Compile(rule.Rule, whole.Schema); !short.ReadsOld || ptr.Deref(rule.OptionalOldSelf, false) {
				all = append(all, short)
			}
		}
		return all
	})
	return n
}

func (n *ruleNode) validate(obj object.Map) field.ErrorList {
	run := ruleRun{budget: celconfig.RuntimeCELCostBudget}
	run.walk(n, nil, obj)
	if run.budget <= 0 {
		// The shortcuts overstate the cost.
		run.errs, _ = n.whole.Validate(context.Background(), nil, nil, obj, nil, celconfig.RuntimeCELCostBudget)
	}
	return run.errs
}

// ruleRun is the rules' work on one object.
type ruleRun struct {
	budget int64
	errs   field.ErrorList
}

func (r *ruleRun) walk(n *ruleNode, at *field.Path, value any) {
	if value == nil || r.budget <= 0 {
		return
	}
	if len(n.own.AllOfValidators) > 0 || !r.confirms(n.shortcuts(), value) {
		errs, left := n.own.Validate(context.Background(), at, nil, value, nil, r.budget)
		r.errs, r.budget = append(r.errs, errs...), left
	}
	switch value := value.(type) {
	case object.Map:
		for key, member := range value {
			if n.values != nil {
				r.walk(n.values, at.Key(key), member)
			}
			if child := n.members[key]; child != nil {
				r.walk(child, at.Child(key), member)
			}
		}
	case []any:
		for i := 0; i < len(value) && n.items != nil; i++ {
			r.walk(n.items, at.Index(i), value[i])
		}
	}
}

func (r *ruleRun) confirms(rules []*shortcut.Rule, value any) bool {
	for _, rule := range rules {
		cost, sure := rule.IsTrue(value, celconfig.PerCallLimit)
		if !sure {
			return false
		}
		r.budget -= int64(cost)
	}
	return true
}
