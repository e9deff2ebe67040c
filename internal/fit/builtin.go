package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

// place is where a walk is. Its path is overwritten as the walk goes on.
type place struct {
	path object.Path
	// podSpec is the length of the path to the enclosing pod spec, or 0.
	podSpec            int
	loose, unvalidated bool
}

func (p place) key(key string) place {
	p.path = append(p.path, object.Segment{Key: key})
	return p
}

func (p place) index(i int) place {
	p.path = append(p.path, object.Segment{Index: i, IsIndex: true})
	return p
}

func (f *findings) walkRoot(root *cluster.Field, status bool) {
	if root.Type != cluster.Object {
		return
	}
	at := place{path: make(object.Path, 0, 16), loose: root.Loose}
	if status {
		f.member(at, root, "status", f.root["status"])
		return
	}
	for key, value := range f.root {
		if key != "apiVersion" && key != "kind" && key != "metadata" && key != "status" {
			f.member(at, root, key, value)
		}
	}
	f.needs(at, root, f.root)
}

func (f *findings) member(at place, parent *cluster.Field, key string, value any) {
	switch field := parent.Fields[key]; {
	case field == nil:
		if !parent.Open {
			f.drop(at.key(key), value, false)
		}
	case field.Gated:
		if field.Leaves == nil || !equal(value, field.Leaves) {
			f.drop(at.key(key), value, true)
		}
	default:
		f.walk(at.key(key), field, value)
	}
}

func (f *findings) walk(at place, field *cluster.Field, value any) {
	if value == nil || field.Type == cluster.Any {
		return
	}
	at.loose, at.unvalidated = at.loose || field.Loose, at.unvalidated || field.Unvalidated
	switch v := value.(type) {
	case object.Map:
		if field.Type == cluster.Object || field.Type == cluster.Map {
			f.members(at, field, v)
			return
		}
	case []any:
		if field.Type == cluster.List {
			for i, item := range v {
				f.walk(at.index(i), field.Items, item)
			}
			return
		}
	case string:
		if field.Type == cluster.String || field.Type == cluster.IntOrString || field.Type == cluster.Quantity {
			f.text(at, field, v)
			return
		}
	case bool:
		if field.Type == cluster.Boolean {
			return
		}
	case int64:
		if holdsNumber(field.Type, float64(v)) {
			return
		}
	case float64:
		if holdsNumber(field.Type, v) {
			return
		}
	default:
		return
	}
	if !at.loose {
		f.reject(at.path, "must be "+typeName(field.Type))
	}
}

func (f *findings) members(at place, field *cluster.Field, obj object.Map) {
	if field.Type == cluster.Map {
		for key, value := range obj {
			f.walk(at.key(key), field.Items, value)
		}
		return
	}
	if field.Anchor == cluster.PodSpecAnchor {
		at.podSpec = len(at.path)
	}
	for key, value := range obj {
		f.member(at, field, key, value)
	}
	f.needs(at, field, obj)
}

func (f *findings) needs(at place, field *cluster.Field, obj object.Map) {
	if at.unvalidated {
		return
	}
	for _, key := range field.Needs {
		if obj[key] == nil {
			f.reject(at.key(key).path, "is required")
		}
	}
}

func (f *findings) text(at place, field *cluster.Field, value string) {
	switch {
	case field.Type == cluster.Quantity && !at.loose:
		if _, err := resource.ParseQuantity(strings.TrimSpace(value)); err != nil {
			f.reject(at.path, "must be "+typeName(cluster.Quantity))
		}
	// The empty string is a field left out, which the server then fills in.
	case field.EnumEnforced && !at.unvalidated && value != "" && !slices.Contains(field.Enum, value):
		f.reject(at.path, fmt.Sprintf("%s is not supported: the target takes %s", f.quote(value), strings.Join(field.Enum, ", ")))
	}
}

// quote is the one way for an object's value to get into a reason.
func (f *findings) quote(value any) string {
	if f.secret() {
		return "the value"
	}
	if s, ok := value.(string); ok {
		return fmt.Sprintf("%.80q", s)
	}
	return fmt.Sprintf("%.80v", value)
}

func (f *findings) secret() bool { return object.String(f.root, "kind") == "Secret" }

func holdsNumber(t cluster.Type, n float64) bool {
	switch t {
	case cluster.Number, cluster.Quantity:
		return true
	case cluster.Int64:
		return n == math.Trunc(n)
	case cluster.Int32, cluster.IntOrString:
		return n == math.Trunc(n) && n >= math.MinInt32 && n <= math.MaxInt32
	default:
		return false
	}
}

func typeName(t cluster.Type) string {
	switch t {
	case cluster.Object, cluster.Map:
		return "an object"
	case cluster.List:
		return "a list"
	case cluster.Int32:
		return "a 32-bit integer"
	case cluster.Int64:
		return "an integer"
	case cluster.Number:
		return "a number"
	case cluster.Boolean:
		return "true or false"
	case cluster.IntOrString:
		return "an integer or a string"
	case cluster.Quantity:
		return "a quantity, such as 500m or 2Gi"
	default:
		return "a string"
	}
}
