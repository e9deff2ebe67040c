package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/plan"
)

// leaves returns every plain value by its path. JSON in an annotation counts as
// structure, since that is where some versions keep their fields.
func leaves(value any, path object.Path, into map[string]string) map[string]string {
	switch v := value.(type) {
	case object.Map:
		for key, child := range v {
			leaves(child, path.Key(key), into)
		}
	case []any:
		for i, child := range v {
			leaves(child, path.Index(i), into)
		}
	case string:
		inner, err := object.Decode([]byte(`{"":` + v + "}"))
		if err == nil && strings.HasPrefix(path.String(), "metadata.annotations") && strings.ContainsAny(v, "{[") {
			leaves(inner[""], path, into)
		} else if v != "" {
			into[path.String()] = v
		}
	case nil:
	default:
		into[path.String()] = fmt.Sprint(v)
	}
	return into
}

// userValues returns the values of an object but for those that servers, Velero and
// the plugin write.
func userValues(obj object.Map) map[string]string {
	obj = object.Copy(obj)
	metadata := object.Child(obj, "metadata")
	obj["metadata"] = object.Map{"name": metadata["name"], "labels": metadata["labels"], "annotations": metadata["annotations"]}
	for _, key := range []string{"apiVersion", "kind", "status"} {
		delete(obj, key)
	}
	for key := range object.Child(metadata, "annotations") {
		if strings.HasPrefix(key, "velero-skew/") || strings.HasSuffix(key, "last-applied-configuration") {
			delete(object.Child(metadata, "annotations"), key)
		}
	}
	values := leaves(obj, nil, map[string]string{})
	// A server that has the old form of CRDs repeats the first version's name here.
	if values["spec.version"] == values["spec.versions[0].name"] {
		delete(values, "spec.version")
	}
	for path := range values {
		if strings.HasPrefix(path, "spec.clusterIP") || strings.Contains(path, "controller-uid") {
			delete(values, path)
		}
	}
	return values
}

func below(path, parent string) bool {
	rest, found := strings.CutPrefix(path, parent)
	return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// vanished returns the paths of the original's values that the restored object has
// neither in place nor in a new place, and that the item's notes do not name. It
// knows nothing of conversions, so it cannot share their mistakes.
func vanished(original, restored object.Map, item *plan.Item) []string {
	before, after := userValues(original), userValues(restored)
	var named, paths []string
	for _, loss := range item.Findings.Lost() {
		named = append(named, loss.Path.String())
	}
	for _, change := range item.Findings.Changed() {
		named = append(named, change.Path.String())
	}
	fresh := map[string]int{}
	for path, value := range after {
		if before[path] != value {
			fresh[value]++
		}
	}
	for path, value := range before {
		switch {
		case after[path] == value:
		case slices.ContainsFunc(named, func(parent string) bool { return below(path, parent) }):
		case fresh[value] > 0:
			fresh[value]--
		default:
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

func TestTheCheckOfValuesNoticesASilentLoss(t *testing.T) {
	var item plan.Item
	item.Findings.Lose(object.Keys("spec", "named"), "a reason")
	got := vanished(
		object.Map{"spec": object.Map{"stays": "a", "moves": "b", "named": []any{"c"}, "namedNot": "d", "twin": "a"}},
		object.Map{"spec": object.Map{"stays": "a", "moved": "b"}}, &item)
	if diff := cmp.Diff([]string{"spec.namedNot", "spec.twin"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
