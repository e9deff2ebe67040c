package diff_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/object"
)

func parse(t *testing.T, text string) object.Map {
	t.Helper()
	obj, err := object.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

func TestCompareNamesTheHighestPathThatDiffers(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		want          []string
	}{
		"a switch":            {`{"selfSigned": {}}`, `{}`, []string{"-selfSigned"}},
		"an added switch":     {`{"from": {}}`, `{"from": {"podSelector": {}}}`, []string{"+from.podSelector"}},
		"false and 0":         {`{"a": false, "b": 0}`, `{}`, []string{"-a", "-b"}},
		"nothing":             {`{"a": null, "b": "", "c": [], "resources": {}, "metadata": {"labels": {}}}`, `{}`, nil},
		"a whole number":      {`{"a": 1}`, `{"a": 1.0}`, nil},
		"another value":       {`{"a": {"b": 1}}`, `{"a": {"b": "1"}}`, []string{"~a.b"}},
		"a shorter list":      {`{"a": [1, 2]}`, `{"a": [1]}`, []string{"-a[1]"}},
		"an item in front":    {`{"a": [{"name": "x", "b": 1}]}`, `{"a": [{"name": "y"}, {"name": "x"}]}`, []string{"-a[0].b", "+a[0]"}},
		"items in new places": {`{"a": [{"name": "x"}, {"name": "y"}]}`, `{"a": [{"name": "y"}, {"name": "x"}]}`, []string{"~a[0].name", "~a[1].name"}},
	} {
		var got []string
		before, after := parse(t, c.before), parse(t, c.after)
		for _, d := range diff.Compare(before, after, nil) {
			mark := map[[2]bool]string{{true, false}: "+", {false, true}: "-", {false, false}: "~"}[[2]bool{d.Before == nil, d.After == nil}]
			got = append(got, mark+d.Path.String())
		}
		if !cmp.Equal(c.want, got) || diff.Same(before, after, nil) != (c.want == nil) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestADefaultIsRemovedButNoDifferenceInMeaning(t *testing.T) {
	defaults := diff.Defaults(func(path object.Path, value any) (diff.ValueOrigin, bool) {
		return diff.Default, path.String() == "spec.port" && value == int64(80)
	})
	with, without := parse(t, `{"spec": {"port": 80}}`), parse(t, `{}`)
	if got := diff.Removed(with, without, defaults); len(got) != 1 || got[0].ValueOrigin != diff.Default || !diff.Same(with, without, defaults) {
		t.Errorf("got %+v", got)
	}
	if diff.Same(with, parse(t, `{"spec": {"port": 81}}`), defaults) {
		t.Error("another port is taken for the same")
	}
}
