package object

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	k8sjson "k8s.io/apimachinery/pkg/util/json"
)

func FuzzDecodeAgreesWithKubernetes(f *testing.F) {
	for _, seed := range []string{
		`{"a":9007199254740993,"b":-1.5e3,"c":1.0,"d":[null,true,{}],"e":"h\u00e9\n<"}`,
		`{"big":18446744073709551616,"a":1,"a":2}`, ` { "metadata" : { "managedFields" : [ ] } } `,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Decode([]byte(text))
		var want Map
		// Kubernetes replaces broken UTF-8 and surrogates, which no server writes.
		if k8sjson.Unmarshal([]byte(text), &want) != nil || want == nil || !utf8.ValidString(text) ||
			strings.Contains(strings.ToLower(text), `\ud`) || len(text) > MaxDepth {
			return
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("Decode(%q): %v\n%s", text, err, diff)
		}
	})
}

func TestDecodeNamesTheCauseAndQuotesNothing(t *testing.T) {
	for text, cause := range map[string]string{
		``:                                   "not a JSON object",
		`["hunter2"]`:                        "not a JSON object",
		`{"a":"hunter2`:                      "cut off",
		`{"a":hunter2}`:                      "not valid JSON",
		`{"a":1} {"b":"hunter2"`:             "more text",
		`{"a":` + strings.Repeat("[", 1<<20): "limit of 500 levels",
	} {
		if _, err := Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("Decode(%.30q) = %v, want %q", text, err, cause)
		}
	}
}

func TestOnlyTheObjectsOwnManagedFieldsAreSkipped(t *testing.T) {
	d := Decoder{SkipManagedFields: true}
	got, err := d.Decode([]byte(`{"metadata":{"managedFields":[{}],"name":"a"},"spec":{"metadata":{"managedFields":1}}}`))
	want := Map{"metadata": Map{"name": "a"}, "spec": Map{"metadata": Map{"managedFields": int64(1)}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
