package releases

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// This file has the conditions and repairs that several rules share.

func remove(s *site) bool {
	s.Path.Remove(s.Object)
	return true
}

func removeAnnotation(s *site) bool {
	object.Unannotate(s.Root, s.Key())
	return true
}

func isSet(s *site) bool { return !object.Zero(s.Value) }

// isThere is also true of an empty object.
func isThere(*site) bool { return true }

func is(values ...any) func(*site) bool {
	return func(s *site) bool {
		return slices.ContainsFunc(values, func(v any) bool { return diff.Equal(v, s.Value) })
	}
}

// fails is true of a text that one of Kubernetes' validations finds fault with.
func fails(validate func(string) []string) func(*site) bool {
	return func(s *site) bool { return s.Text() != "" && len(validate(s.Text())) > 0 }
}

// onWindows reports whether a template is for Windows nodes, where Linux's settings do nothing,
// and are rejected as soon as the template names its system.
func onWindows(template object.Map) bool {
	spec, labels := object.Child(template, "spec"), list("kubernetes.io/os", "beta.kubernetes.io/os")
	selects := func(term object.Map) bool {
		return object.Any(term["matchExpressions"], func(e object.Map) bool {
			return slices.Contains(labels, object.String(e, "key")) && e["operator"] == "In" && diff.Equal(e["values"], []any{"windows"})
		})
	}
	return object.Get(spec, "os", "name") == "windows" || object.Get(spec, "securityContext", "windowsOptions") != nil ||
		slices.ContainsFunc(labels, func(label string) bool { return object.Get(spec, "nodeSelector", label) == "windows" }) ||
		object.Any(object.Get(spec, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"), selects)
}
