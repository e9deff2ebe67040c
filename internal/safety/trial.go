package safety

import (
	"cmp"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/lineage"
	"github.com/velero-skew/velero-skew/internal/object"
)

// decision says which repairs are safe for one object, or for a workload and its revisions.
type decision struct {
	made map[string]bool
	// held says why each other unit is not repaired.
	held map[string]string
	// undone names the units that the manager's next apply puts back.
	undone  []string
	manager string
	history
}

// trial works out a decision, on copies of the object.
type trial struct {
	c *catalog.Context
	// base is the object without repairs.
	base     object.Map
	workload lineage.Workload
	family   lineage.Family
	// unread is set where the family is not known.
	unread error
	// existing is the target's own, with the template that its controller goes by.
	existing object.Map
	*decision
}

// decide makes as many repairs as are safe together. One that is not is held back alone.
func (t *trial) decide() {
	var wanted []catalog.Unit
	whole := try(t.base, t.c, func(u catalog.Unit) bool {
		if !slices.Contains(wanted, u) {
			wanted = append(wanted, u)
		}
		return true
	})
	if diff.Equal(whole, t.base) {
		wanted = slices.DeleteFunc(wanted, func(u catalog.Unit) bool { return !u.Whole })
	} else {
		t.findExisting()
	}
	if len(wanted) == 0 || t.existing == nil && survives(t.base, whole, false) && t.objection(catalog.Unit{}, t.base, whole) == "" {
		for _, u := range wanted {
			t.made[u.Name] = true
		}
		return
	}
	current := t.base
	for _, u := range wanted {
		next := try(t.base, t.c, func(other catalog.Unit) bool { return other == u || t.made[other.Name] })
		if diff.Equal(next, current) {
			t.made[u.Name] = t.made[u.Name] || u.Whole // It may have a warning to give.
			continue
		}
		if reason := t.objection(u, current, next); reason != "" {
			t.held[u.Name] = reason
			continue
		}
		if u.Effect != catalog.Rejected && !survives(current, next, u.Effect == catalog.Lost) && t.findManager() != "" {
			t.undone = append(t.undone, u.Name)
		}
		t.made[u.Name], current = true, next
	}
}

// objection says why a change is not safe, or returns "".
func (t *trial) objection(u catalog.Unit, before, after object.Map) string {
	// Without it the target rejects the object, and the old manifest too.
	necessary := u.Effect == catalog.Rejected
	switch {
	case t.c.CrossesModifier(before, after):
		return "a resource modifier touches the same setting"
	case u.Whole, necessary && (!t.awaited() || t.replacesPods() == ""):
		return ""
	case t.existing != nil && !t.existingHas(u):
		return "the target has the workload without it"
	case t.existing != nil:
		return ""
	}
	if reason := cmp.Or(t.operated(), t.replacesPods(), t.repeatsHistory(after)); reason != "" {
		return reason
	}
	if !survives(before, after, u.Effect == catalog.Lost) {
		if t.awaited() {
			return "applying the old manifest again would replace a Pod that awaits its files or a hook"
		}
		if t.immutable() && t.findManager() != "" {
			return "it cannot be changed back, so the next apply by " + t.manager + " would fail"
		}
	}
	return t.rejection(before, after)
}

// survives reports whether a change only adds fields of its own, which no apply of the old
// manifest touches. A list is written back whole, unless it is of containers. A field that
// the target drops cannot come back.
func survives(before, after object.Map, dropped bool) bool {
	for key, was := range before {
		old, isMap := was.(object.Map)
		switch is := after[key]; {
		case was == nil, is == nil && dropped:
		case isMap && is != nil && key != "nodeSelector":
			if !survives(old, object.Child(after, key), dropped) {
				return false
			}
		case key == "containers" || key == "initContainers":
			if !slices.EqualFunc(object.List(before, key), object.List(after, key), func(was, is any) bool {
				return survives(object.Map{"": was}, object.Map{"": is}, dropped)
			}) {
				return false
			}
		case !diff.Equal(was, is):
			return false
		}
	}
	return true
}

func (t *trial) immutable() bool {
	kind := object.GVK(t.base).GroupKind().String()
	return kind == "Job.batch" || kind == "Pod"
}
