package object

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestALabelIndexNarrowsByTheRarestValue(t *testing.T) {
	var index LabelIndex[string]
	for _, name := range []string{"a", "b", "c"} {
		index.Add(name, map[string]string{"os": "linux", "host": name})
	}
	for selector, want := range map[string][]string{
		"":                       {"a", "b", "c"},
		"os=linux,host=b":        {"b"},
		"os=linux,host in (a,c)": {"a", "c"},
		"host notin (a)":         {"a", "b", "c"},
		"os=linux,host=d":        nil,
	} {
		parsed, err := metav1.ParseToLabelSelector(selector)
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Concat(index.Candidates(*parsed)...); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", selector, got, want)
		}
	}
}
