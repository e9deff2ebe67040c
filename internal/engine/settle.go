package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Settle holds the further objects against those that the target has. get is given a
// result, and returns the target's object in its place and version, or nil. tryUpdate, if set,
// adds UpdateRefused where that holds, and fails if the target gives no answer.
func (r *Result) Settle(get func(*Result) (object.Map, error), tryUpdate func(*Result) error) {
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
	for _, further := range pending {
		switch existing, err := get(further); {
		case err != nil || ownErr != nil:
			r.NotCreated(further, finding.Failure(finding.Refused, finding.FurtherMissing, fmt.Sprintf("the target cannot be asked what it has: %v", cmp.Or(err, ownErr)), ""))
		case existing != nil:
			if !foreign && !further.matches(existing) {
				r.Findings.Add(NameTaken(further.ToRef, "the target"))
			}
			further.Findings = finding.List{finding.Kept("the target has it, and the plugin leaves it")}
		case foreign:
			further.leaveOut(finding.Skip(finding.Exists, "the target has the object that it comes from, with other content").About(r.ToRef))
		}
	}
}

// Pending returns the further objects that are to be created, as the findings stand.
func (r *Result) Pending() (pending []*Result) {
	if r.Further == nil || r.Object == nil || r.Judged().Outcome == judge.Fail {
		return nil
	}
	for _, further := range r.Further {
		if further.Judged().Outcome == judge.Convert {
			pending = append(pending, further)
		}
	}
	return pending
}

// NotCreated takes note that the target does not take a further object. That fails its
// origin, unless the rule has made it optional.
func (r *Result) NotCreated(further *Result, causes ...finding.Finding) {
	further.Findings.Add(causes...)
	r.Findings.Add(cannotBecome(further))
	r.Further = slices.DeleteFunc(slices.Clone(r.Further), func(other *Result) bool { return other == further })
}

// NameTaken is the finding, for its origin, about a further object that is not created
// because something has a different one of its name.
func NameTaken(further object.Ref, holder string) finding.Finding {
	return finding.Finding{Code: finding.NameCollision, Severity: finding.Error,
		Message: fmt.Sprintf("it also becomes one of the %s, which is not created, since %s has a different one of that name", further.Resource, holder),
		Fix:     "Compare the two, and rename or delete the other"}.About(further)
}

// UpdateRefused is the finding for an object whose update the server turns down.
func UpdateRefused(answer string) finding.Finding {
	return finding.Finding{Code: finding.UpdateRefused, Severity: finding.Error, Fix: "Delete the target's object first",
		Message: "the API server refuses the update in a dry run, so the target keeps its own: " + answer}
}

// matches reports whether another object means on the target what the result's own does.
func (r *Result) matches(other object.Map) bool { return r.subject.sameBody(r.Arriving(), other) }
