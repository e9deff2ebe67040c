package owned

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
)

func decoded(t *testing.T, apiVersion, kind, members string) object.Map {
	t.Helper()
	obj, err := object.Decode([]byte(`{"apiVersion": "` + apiVersion + `", "kind": "` + kind + `", ` + members + `}`))
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

func TestARoleGoesByKindPathAndCondition(t *testing.T) {
	for _, c := range []struct {
		apiVersion, spec, path string
		value                  any
		want                   bool
	}{
		{"v1", `{}`, "spec.ipFamilies", []any{"IPv4"}, true},
		{"v1", `{}`, "spec.ipFamilies[0]", "IPv4", false},
		{"v1", `{}`, "spec", object.Map{}, false},
		{"v1", `{}`, "", object.Map{}, false},
		{"v1", `{}`, "spec.clusterIP", "10.0.0.1", false},
		{"serving.knative.dev/v1", `{}`, "spec.ipFamilies", []any{"IPv4"}, false},
		{"v1", `{}`, "spec.ipFamilyPolicy", "RequireDualStack", false},
		{"v1", `{"clusterIP": "None"}`, "spec.ipFamilyPolicy", "RequireDualStack", true},
	} {
		if Is(Defaulted, decoded(t, c.apiVersion, "Service", `"spec": `+c.spec), object.ParsePath(c.path), c.value) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestRemoveTakesRecordsFromAnyKindAndLeavesTheUsersKeys(t *testing.T) {
	obj := decoded(t, "example.com/v1", "Widget", `"metadata": {"labels": {"velero.io/backup-name": "b", "controller-uid": "u", "controller-uids": "mine"},
		"annotations": {"cni.projectcalico.org/podIP": "a", "example.com/velero.io": "mine"}}, "spec": {"dataSource": "mine"}`)
	Remove(Unsteady, obj)
	want := decoded(t, "example.com/v1", "Widget", `"metadata": {"labels": {"controller-uids": "mine"},
		"annotations": {"example.com/velero.io": "mine"}}, "spec": {"dataSource": "mine"}`)
	if diff := cmp.Diff(want, obj); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
