package releases

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// This file has the conditions and repairs that several rules share.

func annotate(s *site, key, value string) {
	object.Ensure(s.Root, "metadata", "annotations")[key] = value
}

// unannotate leaves no empty map behind.
func unannotate(s *site, key string) {
	if delete(s.Annotations(), key); len(s.Annotations()) == 0 {
		delete(object.Child(s.Root, "metadata"), "annotations")
	}
}

func remove(s *site) bool {
	s.Path.Remove(s.Object)
	return true
}

func removeAnnotation(s *site) bool {
	unannotate(s, s.Key())
	return true
}

func isSet(s *site) bool { return !object.Zero(s.Value) }

// isThere also holds for an empty object.
func isThere(*site) bool { return true }

func is(values ...any) func(*site) bool {
	return func(s *site) bool {
		return slices.ContainsFunc(values, func(v any) bool { return diff.Equal(v, s.Value) })
	}
}

// fails holds for a text that one of Kubernetes' validations finds fault with.
func fails(validate func(string) []string) func(*site) bool {
	return func(s *site) bool { return s.Text() != "" && len(validate(s.Text())) > 0 }
}

// names reports whether a list has one of some texts.
func names(list any, texts ...string) bool {
	items, _ := list.([]any)
	return slices.ContainsFunc(items, func(item any) bool {
		text, ok := item.(string)
		return ok && slices.Contains(texts, text)
	})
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
