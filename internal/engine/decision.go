package engine

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Outcome is what happens to an object.
type Outcome string

// The outcomes. Their names are part of the plan's JSON.
const (
	Keep    Outcome = "keep"    // as Velero alone would restore it
	Switch  Outcome = "switch"  // in another version that the backup holds
	Convert Outcome = "convert" // rewritten for the target
	Skip    Outcome = "skip"    // left out, for a reason
	Exists  Outcome = "exists"  // the target has it, and Velero leaves it
	Fail    Outcome = "fail"    // it cannot arrive
	Unknown Outcome = "unknown" // left to Velero, because it cannot be told
)

// Verdict is the part of a decision that is reported.
type Verdict struct {
	Outcome Outcome `json:"outcome"`
	// Priority is the row of the choice that applied, 0 to 4, or nil where none did.
	Priority *int `json:"priority,omitempty"`
	// From is the apiVersion that the source preferred, and To the one restored.
	From string `json:"from"`
	To   string `json:"to,omitempty"`
	// ToKind, ToResource and ToName are set where they differ from the backup's.
	ToKind     string `json:"toKind,omitempty"`
	ToResource string `json:"toResource,omitempty"`
	ToName     string `json:"toName,omitempty"`
	object.Notes
	Reason string `json:"reason,omitempty"`
	// Unchecked says what could not be checked, such as a schema that is missing.
	Unchecked string `json:"unchecked,omitempty"`
	// Protects is set on a failed object without which a workload runs unguarded.
	Protects bool `json:"protects,omitempty"`
}

// Finding reports whether the verdict needs the user's attention: a failure,
// something unknown, or a loss that is not accepted.
func (v *Verdict) Finding() bool {
	if v.Outcome == Fail || v.Outcome == Unknown {
		return true
	}
	for _, loss := range v.Lost {
		if !loss.Accepted {
			return true
		}
	}
	return false
}

// Decision is a verdict, and what it takes to carry it out.
type Decision struct {
	Verdict
	// Object is what to create, or nil for Skip and Fail. It may share values with the
	// item, and is the item's own object unless Modified is set.
	Object   object.Map
	Modified bool
	// Resource is where Object is created.
	Resource schema.GroupResource
	// Pruned lists the fields of Object that the target's schema lacks. They stay in
	// it, so that an outdated schema can do no harm.
	Pruned []object.Path
	// Needs lists the objects of the backup that must be restored first.
	Needs []object.Ref
	// Installs is the CRD that restoring Object puts on the target, if any.
	Installs func() (*cluster.CRD, error)
	// Routine marks a skip that changes nothing about what Velero alone would restore.
	Routine bool
}

// Arriving returns the object as the target stores it, but for its defaults.
func (d *Decision) Arriving() object.Map {
	if len(d.Pruned) == 0 {
		return d.Object
	}
	obj := object.Copy(d.Object)
	for _, path := range d.Pruned {
		path.Remove(obj)
	}
	return obj
}
