package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
)

// ResolveExisting compares the derived objects with those that the target has. get is given a
// result, and returns the target's object in its place and version, or nil. tryUpdate, if set,
// adds UpdateRefused where that is so, and fails if the target gives no answer.
func (r *Result) ResolveExisting(get func(*Result) (object.Map, error), tryUpdate func(*Result) error) {
	pending := r.Pending()
	if pending == nil {
		return
	}
	own, ownErr := get(r)
	foreign := own != nil && !r.matches(own)
	if restore := r.subject.Restore; foreign && restore.Updates() && restore.CanUpdate(r.chosen.served, object.GVK(r.Object).Version) {
		// It is about to have the backup's content, unless admission keeps it as it is.
		if tryUpdate != nil {
			ownErr = tryUpdate(r)
		}
		foreign = r.Findings.HasCode(finding.UpdateRefused)
	}
	for _, derived := range pending {
		switch existing, err := get(derived); {
		case err != nil || ownErr != nil:
			r.NotCreated(derived, finding.Failure(finding.Refused, finding.DerivedMissing, fmt.Sprintf("the target cannot be asked what it has: %v", cmp.Or(err, ownErr)), ""))
		case existing != nil:
			if !foreign && !derived.matches(existing) {
				r.Findings.Add(NameTaken(derived.ToRef, "the target"))
			}
			derived.Findings = finding.List{finding.Kept("the target has it, and the plugin leaves it")}
		case foreign:
			derived.leaveOut(finding.Skip(finding.Exists, "the target has the object that it comes from, with other content").About(r.ToRef))
		}
	}
}

// Pending returns the derived objects that are to be created, as the findings stand.
func (r *Result) Pending() (pending []*Result) {
	if r.Derived == nil || r.Object == nil || r.Judged().Outcome == judge.Fail {
		return nil
	}
	for _, derived := range r.Derived {
		if derived.Judged().Outcome == judge.Convert {
			pending = append(pending, derived)
		}
	}
	return pending
}

// NotCreated takes note that the target does not take a derived object. That fails its
// origin, unless the rule has made it optional.
func (r *Result) NotCreated(derived *Result, causes ...finding.Finding) {
	derived.Findings.Add(causes...)
	r.Findings.Add(cannotBecome(derived))
	r.Derived = slices.DeleteFunc(slices.Clone(r.Derived), func(other *Result) bool { return other == derived })
}

// NameTaken is the finding, for its origin, about a derived object that is not created
// because something has a different one of its name.
func NameTaken(derived object.Ref, holder string) finding.Finding {
	return finding.Finding{Code: finding.NameCollision, Severity: finding.Error,
		Message: fmt.Sprintf("it also becomes one of the %s, which is not created, since %s has a different one of that name", derived.Resource, holder),
		Fix:     "Compare the two, and rename or delete the other"}.About(derived)
}

// UpdateRefused is the finding for an object whose update the server turns down.
func UpdateRefused(answer string) finding.Finding {
	return finding.Finding{Code: finding.UpdateRefused, Severity: finding.Error, Fix: "Delete the target's object first",
		Message: "the API server refuses the update in a dry run, so the target keeps its own: " + answer}
}

// matches reports whether another object means on the target what the result's own does.
func (r *Result) matches(other object.Map) bool { return r.subject.sameBody(r.Arriving(), other) }
