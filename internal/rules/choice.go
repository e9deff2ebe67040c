package rules

import (
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// chosen has a step turn down the objects whose content makes them another kind. Of
// the steps from one version of a kind, the first whose condition is true chooses the
// kind. Where none is true, those without a condition do.
func (c compiler) chosen(own *Step, step catalog.Step) catalog.Step {
	kind, apply := step.From.Kind, step.Apply
	var choosing []*Step
	for i := range c.pack.Steps {
		if s := &c.pack.Steps[i]; s.If != nil && s.From == own.From && slices.Contains(s.Kinds, kind) && !c.disabled(s.Name) {
			choosing = append(choosing, s)
		}
	}
	if choosing == nil {
		return step
	}
	step.Apply = func(obj object.Map, context *catalog.Context) error {
		takes := own.If == nil
		for _, s := range choosing {
			met, err := (&run{obj: obj, c: context, pack: c.pack, gvk: s.to(kind)}).meets(s.If, place{self: obj, value: obj})
			if to := s.to(kind).GroupKind(); err == nil && met && to != step.To.GroupKind() {
				return fmt.Errorf("%w, %s, which the target does not serve", catalog.ErrOtherKind, to)
			} else if err != nil {
				return err
			}
			takes = takes || met && s == own
			if takes && met {
				break
			}
		}
		if !takes {
			return fmt.Errorf("%w than %s, by the condition at %s", catalog.ErrOtherKind, step.To.Kind, own.If.Position)
		} else if apply == nil {
			return nil
		}
		return apply(obj, context)
	}
	return step
}
