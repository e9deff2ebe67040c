package object_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
)

func TestAPathPrintsAndParsesBack(t *testing.T) {
	for text, path := range map[string]object.Path{
		`spec.rules[0].retry`:                       object.Keys("spec", "rules").Index(0).Key("retry"),
		`metadata.labels["app.kubernetes.io/name"]`: object.Keys("metadata", "labels", "app.kubernetes.io/name"),
		`["a b"][12][3]["\n"][""].x-y`:              object.Keys("a b").Index(12).Index(3).Key("\n", "", "x-y"),
	} {
		if got := path.String(); got != text {
			t.Errorf("String() = %s, want %s", got, text)
		}
		got := object.ParsePath(text)
		if diff := cmp.Diff(path, got); diff != "" {
			t.Errorf("ParsePath(%s):\n%s", text, diff)
		}
	}
}

func TestAPathInAServersErrorIsRead(t *testing.T) {
	for text, want := range map[string]object.Path{
		"":                                    nil,
		"metadata.annotations[example.com/a]": object.Keys("metadata", "annotations", "example.com/a"),
		"spec.ports[2][-1]":                   object.Keys("spec", "ports").Index(2).Key("-1"),
	} {
		if diff := cmp.Diff(want, object.ParsePath(text)); diff != "" {
			t.Errorf("ParsePath(%q):\n%s", text, diff)
		}
	}
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{`spec.rules[0].retry`, `a["b.c"][1]`, `a['x']`, "a[`\xff`]", `[007]`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := object.ParsePath(text)
		again := object.ParsePath(path.String())
		if diff := cmp.Diff(path, again); diff != "" {
			t.Errorf("%q prints as %s, which does not parse back:\n%s", text, path, diff)
		}
		path.Remove(object.Map{"a": []any{object.Map{}}})
	})
}
