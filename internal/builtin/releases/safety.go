package releases

import (
	"cmp"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/lineage"
	"github.com/velero-skew/velero-skew/internal/object"
)

// unit is what is repaired or held back as a whole, such as a pod's user or its tolerations.
type unit struct {
	name   string
	effect effect
}

// permit says whether a unit may be repaired.
type permit func(unit) bool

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
	all *changes
	c   *catalog.Context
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
	var wanted []unit
	whole := t.all.try(t.base, t.c, func(u unit) bool {
		if !slices.Contains(wanted, u) {
			wanted = append(wanted, u)
		}
		return true
	})
	if diff.Equal(whole, t.base) {
		return
	}
	t.findExisting()
	if t.existing == nil && survives(t.base, whole, false) && t.objection(unit{}, t.base, whole) == "" {
		for _, u := range wanted {
			t.made[u.name] = true
		}
		return
	}
	current := t.base
	for _, u := range wanted {
		next := t.all.try(t.base, t.c, func(other unit) bool { return other == u || t.made[other.name] })
		if diff.Equal(next, current) {
			continue
		}
		if reason := t.objection(u, current, next); reason != "" {
			t.held[u.name] = reason
			continue
		}
		if u.effect != rejected && !survives(current, next, u.effect == lost) && t.findManager() != "" {
			t.undone = append(t.undone, u.name)
		}
		t.made[u.name], current = true, next
	}
}

// objection says why a change is not safe, or returns "".
func (t *trial) objection(u unit, before, after object.Map) string {
	// Without it the target rejects the object, and the old manifest too.
	necessary := u.effect == rejected
	switch {
	case t.c.CrossesModifier(before, after):
		return "a resource modifier touches the same setting"
	case necessary && !(t.awaited() && t.replacesPods() != ""):
		return ""
	case t.existing != nil && !t.existingHas(u):
		return "the target has the workload without it"
	case t.existing != nil:
		return ""
	}
	if reason := cmp.Or(t.operated(), t.replacesPods(), t.repeatsHistory(after)); reason != "" {
		return reason
	}
	if !survives(before, after, u.effect == lost) {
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
	return !slices.ContainsFunc(diff.Compare(before, after, nil), func(d diff.Difference) bool {
		for i, segment := range d.Path {
			if segment.Key == "nodeSelector" || segment.IsIndex && d.Path[i-1].Key != "containers" && d.Path[i-1].Key != "initContainers" {
				return true
			}
		}
		return d.Before != nil && !(dropped && d.After == nil)
	})
}

func (t *trial) immutable() bool {
	kind := object.GVK(t.base).GroupKind().String()
	return kind == "Job.batch" || kind == "Pod"
}
