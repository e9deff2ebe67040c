package rules

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFromYAMLReadsValuesAsAPackDoes(t *testing.T) {
	got, err := fromYAML("---\non: [no, y, true, 2024-01-02, 9007199254740993]\n80: {<<: {a: 1}}\n---\n")
	want := map[string]any{"on": []any{"no", "y", true, "2024-01-02", int64(9007199254740993)}, "80": map[string]any{"a": int64(1)}}
	if diff := cmp.Diff(any(want), got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
	for _, text := range []string{"a: 1\na: 2", "a: 1\n---\nb: 2", "a: .inf", "[a]: b"} {
		if got, err := fromYAML(text); err == nil {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
