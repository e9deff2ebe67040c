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

func TestAValueIsAsMuchTheUsersAsItsMostValuablePart(t *testing.T) {
	defaults := diff.Defaults(func(path object.Path, value any) (diff.ValueOrigin, bool) {
		return diff.Default, path.String() == "spec.port" && value == int64(80)
	})
	for text, want := range map[string][2]diff.ValueOrigin{ // as it is, and with OrZero
		`null`:                        {diff.Nothing, diff.Nothing},
		`[]`:                          {diff.Nothing, diff.Nothing},
		`false`:                       {diff.Set, diff.Nothing},
		`0.0`:                         {diff.Set, diff.Nothing},
		`[0]`:                         {diff.Set, diff.Set},
		`{}`:                          {diff.Set, diff.Set},
		`{"port": 80}`:                {diff.Default, diff.Default},
		`{"port": 80, "tls": false}`:  {diff.Set, diff.Default},
		`{"port": 81, "tls": false}`:  {diff.Set, diff.Set},
		`{"port": 80, "labels": {}}`:  {diff.Default, diff.Default},
		`{"port": 80, "enabled": {}}`: {diff.Set, diff.Set},
	} {
		path, value := object.Keys("spec"), parse(t, `{"spec": `+text+`}`)["spec"]
		if got := [2]diff.ValueOrigin{defaults.ValueOrigin(path, value), defaults.OrZero().ValueOrigin(path, value)}; got != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestADifferenceHasItsPlaceInEachObject(t *testing.T) {
	before := parse(t, `{"a": [{"name": "x", "b": 1, "c": 2}]}`)
	after := parse(t, `{"a": [{"name": "y"}, {"name": "x", "b": 3}]}`)
	want := []diff.Difference{{Path: object.ParsePath("a[0].c"), To: object.ParsePath("a[1].c"), Before: int64(2), ValueOrigin: diff.Set}}
	if d := cmp.Diff(want, diff.Removed(before, after, nil)); d != "" {
		t.Errorf("(-want +got):\n%s", d)
	}
}

func TestItemsWithoutNamesOfTheirOwnCorrespondByPlace(t *testing.T) {
	for _, items := range []string{`{"name": "x"}, {"name": "x", "b": 1}`, `{"name": "x"}, {"b": 1}`} {
		got := diff.Removed(parse(t, `{"a": [`+items+`]}`), parse(t, `{"a": [{"name": "x"}]}`), nil)
		if len(got) != 1 || got[0].Path.String() != "a[1]" {
			t.Errorf("%s: got %+v", items, got)
		}
	}
}

func TestEqualTellsTypesApartButForWholeNumbers(t *testing.T) {
	for _, c := range []struct {
		a, b any
		want bool
	}{
		{int64(1), 1.0, true},
		{[]any{object.Map{"a": 2.0}}, []any{object.Map{"a": int64(2)}}, true},
		{int64(1), 1.5, false},
		{int64(1), "1", false},
		{int64(1<<53 + 1), int64(1 << 53), false},
		{nil, object.Map{}, false},
		{[]any{}, object.Map{}, false},
		{object.Map{"a": nil}, object.Map{"b": nil}, false},
	} {
		if diff.Equal(c.a, c.b) != c.want || diff.Equal(c.b, c.a) != c.want {
			t.Errorf("%#v and %#v: want %t", c.a, c.b, c.want)
		}
	}
}
