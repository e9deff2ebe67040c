package validation

import (
	"cmp"
	"slices"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Source is what is known of the cluster that an object came from. It tells the
// values that the user set from those that the source filled in.
type Source struct {
	// Minor is the 34 of Kubernetes 1.34, or 0 if unknown.
	Minor int
	// Schema returns the one that the object was stored under, or nil. It may be nil
	// itself, and is called only for a field that is dropped.
	Schema func() *Schema
}

// Result is empty for an object that arrives whole. Its lists are sorted by path.
type Result struct {
	Dropped  []Dropped
	Rejected []Rejection
	// Unchecked names the CEL rules that only a newer Kubernetes can compile.
	Unchecked []Rejection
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

// Rejection is a value for which the target would reject the whole object. Path is
// empty where a rule is about the object as a whole.
type Rejection struct {
	Path   object.Path
	Reason string
}

// Validate tells what creating the object would do. It ignores the status and the
// metadata that servers manage, and does not change obj.
func (s *Schema) Validate(obj object.Map, source Source) Result {
	return s.validate(obj, source, false)
}

// ValidateStatus tells what writing the object's status would do, and nothing else.
func (s *Schema) ValidateStatus(obj object.Map, source Source) Result {
	if obj["status"] == nil {
		return Result{}
	}
	return s.validate(obj, source, true)
}

func (s *Schema) validate(obj object.Map, source Source, status bool) Result {
	f := report{root: obj, source: source}
	if !status {
		f.metadata()
	}
	if s.Fields != nil {
		f.walkRoot(s.Fields, status)
	} else {
		f.custom(s, status)
	}
	slices.SortFunc(f.Dropped, func(a, b Dropped) int { return a.Path.Compare(b.Path) })
	for _, list := range []*[]Rejection{&f.Rejected, &f.Unchecked} {
		slices.SortFunc(*list, Rejection.compare)
		*list = slices.CompactFunc(*list, func(a, b Rejection) bool { return a.compare(b) == 0 })
	}
	return f.Result
}

func (r Rejection) compare(other Rejection) int {
	return cmp.Or(r.Path.Compare(other.Path), cmp.Compare(r.Reason, other.Reason))
}

// report gathers the result for one object.
type report struct {
	Result
	root   object.Map
	source Source
}

// drop records a field that does not arrive, unless it contains nothing.
func (f *report) drop(path object.Path, value any, gated bool) {
	worth := f.source.Defaults(f.root).ValueOrigin(path, value)
	d := Dropped{Path: slices.Clone(path), Reason: "the target's schema has no such field", Gated: gated, Default: worth == diff.Default}
	if gated {
		d.Reason = "the target knows this field but drops it: its feature gate is off by default, or it is retired"
	}
	if worth != diff.Nothing {
		f.Dropped = append(f.Dropped, d)
	}
}

func (f *report) reject(path object.Path, reason string) {
	f.Rejected = append(f.Rejected, Rejection{Path: slices.Clone(path), Reason: reason})
}
