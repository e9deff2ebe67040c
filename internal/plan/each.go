package plan

import "github.com/velero-skew/velero-skew/internal/object"

// Each is shown every result. It is called concurrently, and the result's maps do not
// outlive the call. What it returns, unless that is nil, is called for one item after
// another: CRDs first, then by resource. An item lacks the findings of the checks across
// objects, which come last.
type Each func(Result) (inOrder func(Item) error)

// InOrder returns an Each that hands on one result after another, with maps of its own.
func InOrder(take func(Result) error) Each {
	return func(r Result) func(Item) error {
		r.Before, r.After = object.Copy(r.Before), object.Copy(r.After)
		return func(item Item) error {
			r.Item = item
			return take(r)
		}
	}
}

// Now takes one result through both calls. Each may be nil.
func (each Each) Now(r Result) error {
	if each == nil {
		return nil
	}
	if inOrder := each(r); inOrder != nil {
		return inOrder(r.Item)
	}
	return nil
}

func (r *runner) show(t *task) {
	if r.Each != nil && r.lists(t) {
		t.inOrder = r.Each(r.judged(t))
	}
}

// lists reports whether a task is an item of the plan.
func (r *runner) lists(t *task) bool { return !t.Omitted || !r.dropsOmitted }
