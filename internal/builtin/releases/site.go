package releases

import (
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

// site is one value that a change may be about.
type site struct {
	c *catalog.Context
	// obj is the whole object, and root the pod template or again the object.
	obj, root object.Map
	path      object.Path
	value     any
	// A condition or a repair may adjust these and the path. They start as the change has them.
	// detail goes before the message.
	effect      effect
	detail, fix string
	related     []object.Ref
	// units are those that a piecemeal repair is about, and may says which of them it can make.
	units []string
	may   func(unit string) bool
}

func (s *site) text() string {
	text, _ := s.value.(string)
	return text
}

func (s *site) fields() object.Map {
	fields, _ := s.value.(object.Map)
	return fields
}

// key is the last key of the path.
func (s *site) key() string { return s.path[len(s.path)-1].Key }

// up returns the map that lies so many steps above the value.
func (s *site) up(steps int) object.Map {
	value, _ := s.path[:len(s.path)-steps].Lookup(s.obj)
	fields, _ := value.(object.Map)
	return fields
}

// spec returns a value below the spec of the template, or of the object.
func (s *site) spec(keys ...string) any { return object.Get(object.Child(s.root, "spec"), keys...) }

func (s *site) annotations() object.Map { return object.Child(s.root, "metadata", "annotations") }

func (s *site) annotate(key, value string) {
	object.Ensure(s.root, "metadata", "annotations")[key] = value
}

// unannotate leaves no empty map behind.
func (s *site) unannotate(key string) {
	if delete(s.annotations(), key); len(s.annotations()) == 0 {
		delete(object.Child(s.root, "metadata"), "annotations")
	}
}

func (s *site) target() int { return s.c.Target.Minor() }

func (s *site) isPod() bool { return s.obj["kind"] == "Pod" && s.obj["apiVersion"] == "v1" }

// The rest are conditions and repairs that several changes share.

func (s *site) set(value any) bool {
	pattern.Replace(s.obj, s.path, value)
	return true
}

func remove(s *site) bool {
	s.path.Remove(s.obj)
	return true
}

func removeAnnotation(s *site) bool {
	s.unannotate(s.key())
	return true
}

func isSet(s *site) bool { return !object.Zero(s.value) }

// isThere also holds for an empty object.
func isThere(*site) bool { return true }

func is(values ...any) func(*site) bool {
	return func(s *site) bool {
		return slices.ContainsFunc(values, func(v any) bool { return diff.Equal(v, s.value) })
	}
}

// fails holds for a text that one of Kubernetes' validations finds fault with.
func fails(validate func(string) []string) func(*site) bool {
	return func(s *site) bool { return s.text() != "" && len(validate(s.text())) > 0 }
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
