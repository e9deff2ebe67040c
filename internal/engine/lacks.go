package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// noteWhatCopyLacks names the values that the source's preferred copy has and the
// copy being restored has not. The source itself dropped those, so no schema of the
// target shows them.
func (s *subject) noteWhatCopyLacks(c *candidate) (err error) {
	preferred := s.Original
	if s.versions[0] != s.gvk.Version {
		if preferred, err = s.stored.Decode(s.versions[0], nil); err != nil {
			return err
		}
	}
	want, have := velero.Strip(preferred), velero.Strip(c.Original)
	crd := s.sourceCRD()
	relabelled := crd != nil && !crd.HasWebhook()

	// Where the source converted, so do we, to compare like with like.
	if route := s.Catalog.Route(object.GVK(want), object.GVK(have)); route != nil && !relabelled {
		converted, context := object.Copy(want), s.context()
		if route.Apply(converted, context) == nil {
			want = converted
			c.Add(context.Lost()...)
			if crd == nil {
				// A built-in kind keeps in annotations whatever else it cannot spell.
				return nil
			}
		}
	}
	missing := diff.Removed(object.Body(want), object.Body(have), s.schemaSourceIn(s.versions[0]).Defaults(want))
	if !relabelled {
		missing = unexplained(missing, want, have)
	}
	reason := fmt.Sprintf("the backup holds it in %s, but not in %s", s.versions[0], c.version)
	for _, d := range missing {
		switch {
		case c.Mentions(d.Path):
		case d.ValueOrigin == diff.Default:
			c.Change(d.Path, reason+"; it was only the default")
		default:
			s.noteLoss(&c.List, want, d.Path, reason)
		}
	}
	return nil
}

// unexplained is for a copy that a webhook made, where a missing field may only have
// moved. It returns the missing ones if the copy has nothing left that they could
// have become, in a field of its own or an annotation.
func unexplained(missing []diff.Difference, want, have object.Map) []diff.Difference {
	var gained []any
	for _, d := range diff.Removed(object.Body(have), object.Body(want), nil) {
		gained = append(gained, scalars(d.Before)...)
	}
	var stashed strings.Builder
	for key, value := range object.Child(have, "metadata", "annotations") {
		if text, ok := value.(string); ok && text != object.String(want, "metadata", "annotations", key) {
			stashed.WriteString(text)
		}
	}
	missing = slices.DeleteFunc(missing, func(d diff.Difference) bool {
		moved := true
		for _, value := range scalars(d.Before) {
			if i := slices.Index(gained, value); i >= 0 {
				gained = slices.Delete(gained, i, i+1)
			} else if !strings.Contains(stashed.String(), fmt.Sprint(value)) {
				moved = false
			}
		}
		return moved
	})
	// The webhook may have respelled a value, so each new one may stand for one missing field.
	if len(missing) <= len(gained) {
		return nil
	}
	return missing
}

// scalars lists the values at the ends of a tree. An empty object is one, since it can be a switch.
func scalars(value any) []any {
	var children []any
	switch v := value.(type) {
	case object.Map:
		children = slices.Collect(maps.Values(v))
		if len(v) == 0 {
			return []any{"{}"}
		}
	case []any:
		children = v
	default:
		return []any{value}
	}
	var all []any
	for _, child := range children {
		all = append(all, scalars(child)...)
	}
	return all
}
