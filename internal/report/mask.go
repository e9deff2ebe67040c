package report

import (
	"reflect"
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	hidden        = "(hidden)"
	hiddenChanged = "(hidden, changed)"
)

// mask hides values. With compare, it tells which of them differ from an earlier object's.
type mask struct{ compare, showEnv bool }

func (m mask) hide(parent, was object.Map, key string) {
	if m.compare && !reflect.DeepEqual(parent[key], was[key]) {
		parent[key] = hiddenChanged
	} else {
		parent[key] = hidden
	}
}

// value takes confidential values out of an object, also those of a Secret that it embeds.
func (m mask) value(value, earlier any) {
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			was, _ := object.Path{{Index: i, IsIndex: true}}.Lookup(earlier)
			m.value(item, was)
		}
	case object.Map:
		was, _ := earlier.(object.Map)
		m.object(v, was)
		for key, child := range v {
			m.value(child, was[key])
		}
	}
}

func (m mask) object(obj, earlier object.Map) {
	for _, variable := range object.Maps(obj["env"]) {
		if variable["value"] != nil && !m.showEnv {
			name := object.String(variable, "name")
			m.hide(variable, object.First(earlier["env"], func(was object.Map) bool { return was["name"] == name }), "value")
		}
	}
	confidential := object.Confidential(obj)
	// Tools other than kubectl keep copies of a Secret in its annotations too.
	annotations := object.Child(obj, "metadata", "annotations")
	for key := range annotations {
		if key == object.LastApplied || key == "kapp.k14s.io/original" || confidential && !strings.HasPrefix(key, "velero-skew/") {
			m.hide(annotations, object.Child(earlier, "metadata", "annotations"), key)
		}
	}
	if !confidential {
		return
	}
	// Any other field is hidden, since a misspelt stringData is no less secret.
	for field, value := range obj {
		switch field {
		case "apiVersion", "kind", "metadata", "type", "immutable", "name", "namespace", "key", "apiGroup", "group":
			continue
		}
		values, ok := value.(object.Map)
		if !ok {
			m.hide(obj, earlier, field)
		}
		for key := range values {
			m.hide(values, object.Child(earlier, field), key)
		}
	}
}
