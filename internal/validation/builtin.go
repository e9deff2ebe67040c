package validation

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

// place is where a walk is. Its path is overwritten as the walk goes on.
type place struct {
	path               object.Path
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

func (f *report) walkRoot(root *Field, status bool) {
	if root.Type != Object {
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
	f.required(at, root, f.root)
}

func (f *report) member(at place, parent *Field, key string, value any) {
	switch field := parent.Fields[key]; {
	case field == nil:
		if !parent.Open {
			f.drop(at.key(key).path, value, false)
		}
	case field.Gated:
		if field.Kept == nil || !diff.Equal(value, field.Kept) {
			f.drop(at.key(key).path, value, true)
		}
	default:
		f.walk(at.key(key), field, value)
	}
}

func (f *report) walk(at place, field *Field, value any) {
	if value == nil || field.Type == Any {
		return
	}
	at.loose, at.unvalidated = at.loose || field.Loose, at.unvalidated || field.Unvalidated
	switch v := value.(type) {
	case object.Map:
		if field.Type == Object || field.Type == Map {
			f.members(at, field, v)
			return
		}
	case []any:
		if field.Type == List {
			for i, item := range v {
				f.walk(at.index(i), field.Items, item)
			}
			return
		}
	case string:
		if field.Type == String || field.Type == IntOrString || field.Type == Quantity {
			f.text(at, field, v)
			return
		}
	case bool:
		if field.Type == Boolean {
			return
		}
	case int64:
		if takesNumber(field.Type, float64(v)) {
			return
		}
	case float64:
		if takesNumber(field.Type, v) {
			return
		}
	default:
		return
	}
	if !at.loose {
		f.reject(at.path, "must be "+typeNames[field.Type])
	}
}

func (f *report) members(at place, field *Field, obj object.Map) {
	if field.Type == Map {
		for key, value := range obj {
			f.walk(at.key(key), field.Items, value)
		}
		return
	}
	for key, value := range obj {
		f.member(at, field, key, value)
	}
	f.required(at, field, obj)
}

func (f *report) required(at place, field *Field, obj object.Map) {
	if at.unvalidated {
		return
	}
	for _, key := range field.Enforced {
		if obj[key] == nil {
			f.reject(at.key(key).path, "is required")
		}
	}
}

func (f *report) text(at place, field *Field, value string) {
	switch {
	case field.Type == Quantity && !at.loose:
		if _, err := resource.ParseQuantity(strings.TrimSpace(value)); err != nil {
			f.reject(at.path, "must be "+typeNames[Quantity])
		}
	// The empty string is a field left out, which the server then fills in.
	case field.EnumEnforced && !at.unvalidated && value != "" && !slices.Contains(field.Enum, value):
		f.reject(at.path, fmt.Sprintf("%s is not supported: the target takes %s", f.quote(value), strings.Join(field.Enum, ", ")))
	}
}

// quote is the one way for an object's value to get into a reason.
func (f *report) quote(value any) string {
	if !object.Quotable(f.root) {
		return "the value"
	}
	if s, ok := value.(string); ok {
		return fmt.Sprintf("%.80q", s)
	}
	return fmt.Sprintf("%.80v", value)
}

func takesNumber(t Type, n float64) bool {
	switch t {
	case Number, Quantity:
		return true
	case Int64:
		return n == math.Trunc(n)
	case Int32, IntOrString:
		return n == math.Trunc(n) && n >= math.MinInt32 && n <= math.MaxInt32
	default:
		return false
	}
}

var typeNames = [...]string{
	Object: "an object", Map: "an object", List: "a list", String: "a string", Boolean: "true or false",
	Int32: "a 32-bit integer", Int64: "an integer", Number: "a number",
	IntOrString: "an integer or a string", Quantity: "a quantity, such as 500m or 2Gi",
}
