package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
)

// derivedPipeline is for an object that a rule has made out of another.
func (s *subject) derivedPipeline() *Pipeline {
	own := func(s *subject, c *candidate) { s.change(c) }
	return &Pipeline{job: s.pipeline.job, candidates: negotiate, stages: []stage{load, own, convert, repair, validate, validateStorage, check, requireLossless}}
}

// decideDerived fails an object unless all that it must become can be created.
func decideDerived(s *subject, c *candidate) {
	for _, derived := range c.Derived {
		r := s.decideOne(derived)
		if slices.ContainsFunc(c.derived, func(other *Result) bool { return other.ToRef == r.ToRef }) {
			r.Findings.Add(finding.Failure(finding.Refused, finding.NameCollision, "a rule creates it twice", ""))
		}
		if outcome := r.Judged().Outcome; outcome == judge.Fail || outcome == judge.Unknown {
			c.Add(cannotBecome(r))
			continue
		}
		c.Add(s.leaveOut(r)...)
		// It was never anywhere else, or anything else.
		r.Ref, r.From, r.ToKind, r.ToResource, r.ToName, r.Priority = r.ToRef, object.String(s.Original, "apiVersion"), "", "", "", nil
		c.derived = append(c.derived, r)
	}
}

func (s *subject) decideOne(derived catalog.Derived) *Result {
	obj := object.Copy(derived.Object)
	kind := object.GVK(obj).GroupKind()
	served, _ := s.Target.Kind(kind)
	if object.Namespace(obj) == "" && s.Ref.Namespace != "" && (served.Namespaced || !served.Served()) {
		object.Ensure(obj, "metadata")["namespace"] = s.Ref.Namespace
	}
	ref := object.Ref{Resource: cmp.Or(served.GroupResource(), object.GuessResource(kind)), Namespace: object.Namespace(obj), Name: object.Name(obj)}
	f := s.newSubject(s.derivedPipeline(), Item{Ref: ref, Original: obj})
	f.derived, f.loaded = &derived, true
	r := f.choose()
	if len(r.chosen.Derived) > 0 {
		r.Findings.Add(finding.Failure(finding.Refused, finding.CannotConvert, "a rule would make more objects out of it, and only an object of the source can become several", ""))
	}
	if r.Object != nil {
		annotate(r.Object, r.Findings, object.String(s.Original, "apiVersion"), true)
	}
	return r
}

// cannotBecome keeps the code and the fix of the cause, which tell the user what to do.
func cannotBecome(r *Result) finding.Finding {
	derived := r.subject.derived
	causes := r.Judged().Findings.With(finding.Refused, finding.Rejected, finding.Undecided)
	f := finding.Failure(finding.Refused, causes[0].Code,
		fmt.Sprintf("it also becomes the %s %s, which cannot be created: %s", object.String(derived.Object, "kind"), r.Ref.Name, causes.Text()), causes[0].Fix)
	if derived.Optional {
		f.Effect = ""
	}
	return f.About(r.ToRef)
}

// leaveOut skips a derived object that the restore does not want, or that the source
// has under the same name. It returns what that means for the origin.
func (s *subject) leaveOut(r *Result) finding.List {
	what := fmt.Sprintf("it also becomes the %s %s", object.String(r.Object, "kind"), r.ToRef.Name)
	if reason := s.Restore.Filters(r.ToRef, r.Object); reason != "" {
		r.leaveOut(finding.Skip(finding.Filtered, reason))
		return finding.List{finding.Finding{Code: finding.DerivedMissing, Severity: finding.Warning, Message: what + ", which is not created: " + reason}.About(r.ToRef)}
	}
	for _, ref := range slices.Compact([]object.Ref{r.ToRef, r.Ref}) {
		obj := s.selected(ref)
		if obj == nil {
			continue
		}
		// Without decideDerived, so that two objects cannot ask about each other for ever.
		switch other := s.newSubject(s.derivedPipeline(), Item{Ref: ref, Original: obj}).choose(); {
		case other.ToRef != r.ToRef:
		case other.Object != nil && r.matches(other.Arriving()):
			r.leaveOut(Duplicate(ref))
			return nil
		default:
			r.leaveOut(finding.Skip(finding.NameCollision, "the source has a different object of this name").About(ref))
			return finding.List{NameTaken(r.ToRef, "the source")}
		}
	}
	return nil
}

// leaveOut is like Skip, and keeps the names that the object would have had.
func (r *Result) leaveOut(reason finding.Finding) {
	r.Findings, r.Object = finding.List{reason}, nil
}
