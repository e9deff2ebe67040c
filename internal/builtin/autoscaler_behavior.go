package builtin

import (
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// annotatedBehavior reads the annotation, which has the names of Go fields and a
// null for each that is not set, into the shape of spec.behavior.
func annotatedBehavior(obj object.Map) (object.Map, error) {
	value, err := annotatedJSON(obj, behaviorAnnotation)
	behavior, ok := recase(value, strings.ToLower).(object.Map)
	if value != nil && !ok {
		return nil, catalog.ErrorAt(annotationPath(behaviorAnnotation), "it is not a JSON object", "Correct or remove it")
	}
	return behavior, err
}

func annotateBehavior(obj, behavior object.Map) error {
	return annotateJSON(obj, behaviorAnnotation, recase(behavior, strings.ToUpper))
}

// recase returns a copy without nulls, in which the first letter of each key has
// another case.
func recase(value any, toCase func(string) string) any {
	switch v := value.(type) {
	case object.Map:
		out := make(object.Map, len(v))
		for key, child := range v {
			if child != nil && key != "" {
				out[toCase(key[:1])+key[1:]] = recase(child, toCase)
			}
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = recase(item, toCase)
		}
		return out
	default:
		return value
	}
}

// keepBehaviorDefaults is needed because the server fills in the field, and not the
// annotation, which it then refuses for having no policies.
func keepBehaviorDefaults(behavior object.Map, c *catalog.Context) {
	policy := func(kind string, value int64) any {
		return object.Map{"type": kind, "value": value, "periodSeconds": int64(15)}
	}
	at := object.Keys("spec", "behavior")
	keepDefault(c, behavior, at, "scaleUp.stabilizationWindowSeconds", int64(0))
	keepPolicies := func(direction string, policies ...any) {
		keepDefault(c, behavior, at, direction+".selectPolicy", "Max")
		if object.Get(behavior, direction, "policies") == nil {
			put(behavior, policies, direction, "policies")
			c.Change(at.Key(direction, "policies"), "set to its default before the conversion")
		}
	}
	keepPolicies("scaleUp", policy("Pods", 4), policy("Percent", 100))
	keepPolicies("scaleDown", policy("Percent", 100))
}
