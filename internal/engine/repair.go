package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// repair runs the kind's fixes. One that gives up leaves the object as it found it, and
// the others still run.
func repair(s *subject, c *candidate) {
	fixes := s.Catalog.Kind(object.GVK(c.obj).GroupKind()).Fixes
	for len(fixes) > 0 {
		obj, before := s.pool.Copy(c.obj), *c.Context
		var err error
		failed := slices.IndexFunc(fixes, func(fix catalog.Fix) bool {
			obj, err = besideModifiers(fix, obj, c.Context)
			return err != nil
		})
		if err == nil {
			if c.copied || c.List[len(before.List):].Has(finding.Lost, finding.Changed) {
				c.obj, c.copied = obj, true
			}
			return
		}
		*c.Context = before
		c.Add(failure(err))
		fixes = slices.Delete(slices.Clone(fixes), failed, failed+1)
	}
}

// besideModifiers applies a fix, unless a resource modifier sees to the same setting.
func besideModifiers(fix catalog.Fix, obj object.Map, c *catalog.Context) (object.Map, error) {
	if !c.Run.Modifies() {
		return obj, fix.Apply(obj, c)
	}
	repaired, before := object.Copy(obj), *c
	if err := fix.Apply(repaired, c); err != nil || diff.Equal(obj, repaired) || !c.CrossesModifier(obj, repaired) {
		return repaired, err
	}
	*c = before
	left := c.Scratch()
	_ = fix.Apply(object.Copy(c.Sent(obj)), left) // Validation has the last word on what the modifier leaves.
	for _, f := range left.Changed() {
		c.Add(finding.Finding{Code: finding.RepairHeldBack, Severity: finding.Warning, Path: f.Path,
			Message: "a resource modifier touches the same setting, so this repair is not made: " + f.Message, Fix: "Make the change in the modifier"})
	}
	return obj, nil
}

// check runs the kind's checks, which change nothing.
func check(s *subject, c *candidate) {
	for _, check := range s.Catalog.Kind(object.GVK(c.obj).GroupKind()).Checks {
		if err := check(c.asSent(), c.Context); err != nil {
			c.Add(failure(err))
		}
	}
}

// failure says what the error of a fix, a check or a rule means for the object.
func failure(err error) finding.Finding {
	switch {
	case errors.As(err, new(catalog.RefusalError)):
		return coded(finding.Refused, finding.CannotConvert, err)
	case errors.As(err, new(catalog.RuleError)):
		return finding.Failure(finding.Undecided, finding.RuleFailed, "it goes on without a rule that cannot be evaluated: "+err.Error(), "")
	default:
		return coded(finding.Rejected, finding.TargetRejects, err)
	}
}

// coded returns a failure with the error's own code, path and fix, if it has them.
func coded(effect finding.Effect, usual finding.Code, err error) finding.Finding {
	var own catalog.CodedError
	message := err.Error()
	if errors.As(err, &own) {
		message = strings.Replace(message, own.Error(), own.Err.Error(), 1) // What wraps it stays.
	}
	f := finding.Failure(effect, cmp.Or(own.Code, usual), message, own.Fix)
	f.Path = own.Path
	return f
}
