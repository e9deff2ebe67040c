// Package fit holds an object against a target's schema, and tells which of its
// fields the server would drop without a word, and which values it would refuse.
// Custom resources go through Kubernetes' own pruning and validation.
package fit

import (
	"cmp"
	"slices"
	"sync"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Source is what is known of the cluster that an object came from. It tells the
// values that the user set from those that the source filled in.
type Source struct {
	// Minor is the 34 of Kubernetes 1.34, or 0 if unknown.
	Minor int
	// Schema is the one that the object was stored under, or nil.
	Schema *cluster.Schema
}

// Result is empty for an object that arrives whole. Both lists are sorted by path.
type Result struct {
	Dropped  []Dropped
	Rejected []Rejection
}

// Dropped is a field that the target would accept and not store.
type Dropped struct {
	Path   object.Path
	Reason string
	// Default is set where the value is only what the source filled in.
	Default bool
	// Gated is set where the field is in the schema, behind a feature gate that is off.
	Gated bool
}

// Rejection is a value for which the target would refuse the whole object. Path is
// empty where a rule is about the object as a whole.
type Rejection struct {
	Path, Reason string
}

// Checker keeps what it has compiled for each schema. It is safe for concurrent use.
type Checker struct {
	compiled sync.Map // *cluster.Schema to *validators
}

// New returns a checker that has compiled nothing yet.
func New() *Checker { return new(Checker) }

// Check tells what creating the object would do. It ignores the status and the
// metadata that servers manage, and does not change obj.
func (c *Checker) Check(obj object.Map, target *cluster.Schema, source Source) Result {
	return c.check(obj, target, source, false)
}

// CheckStatus tells what writing the object's status would do, and nothing else.
func (c *Checker) CheckStatus(obj object.Map, target *cluster.Schema, source Source) Result {
	if obj["status"] == nil {
		return Result{}
	}
	return c.check(obj, target, source, true)
}

func (c *Checker) check(obj object.Map, target *cluster.Schema, source Source, status bool) Result {
	if target == nil {
		return Result{}
	}
	f := findings{root: obj, source: source, builtin: target.Fields != nil}
	if !status {
		f.metadata()
	}
	if f.builtin {
		f.walkRoot(target.Fields, status)
	} else {
		f.custom(c.validators(target), status)
	}
	slices.SortFunc(f.Dropped, func(a, b Dropped) int { return slices.CompareFunc(a.Path, b.Path, compareSegments) })
	slices.SortFunc(f.Rejected, func(a, b Rejection) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason))
	})
	f.Rejected = slices.Compact(f.Rejected)
	return f.Result
}

func compareSegments(a, b object.Segment) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index))
}

// findings gathers the result for one object.
type findings struct {
	Result
	root    object.Map
	source  Source
	builtin bool
}

const (
	reasonUnknown = "the target's schema has no such field"
	reasonGated   = "the target knows this field but drops it: its feature gate is off by default, or it is retired"
)

// drop records a field that does not arrive, unless it holds nothing.
func (f *findings) drop(at place, value any, gated bool) {
	at.path = slices.Clone(at.path)
	worth := f.worth(at, value)
	if worth == nothing {
		return
	}
	d := Dropped{Path: at.path, Reason: reasonUnknown, Default: worth == onlyDefault, Gated: gated}
	if gated {
		d.Reason = reasonGated
	}
	f.Dropped = append(f.Dropped, d)
}

func (f *findings) reject(path object.Path, reason string) {
	f.Rejected = append(f.Rejected, Rejection{Path: path.String(), Reason: reason})
}
