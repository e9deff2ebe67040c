package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestADiffFindsChangesFarApart(t *testing.T) {
	before := make([]string, 5*maxDiffLines)
	for i := range before {
		before[i] = fmt.Sprint(i)
	}
	// The first two lie at the edge of a window.
	after := slices.Concat(before[:995], []string{"new"}, before[995:1003], before[1004:4000], []string{"other"}, before[4001:])
	got := compare(before, after)
	shown := len(got)
	got = slices.DeleteFunc(got, func(line string) bool { return strings.HasPrefix(line, " ") })
	want := []string{"~987 unchanged lines", "+new", "-1003", "~2,980 unchanged lines", "-4000", "+other", "~991 unchanged lines"}
	if diff := cmp.Diff(want, got); diff != "" || shown != len(want)+5*diffContext {
		t.Errorf("%d lines are shown\n%s", shown, diff)
	}
	if got := compare(before, before); got != nil {
		t.Errorf("equal lines give %q", got)
	}
	if got := compare(nil, before); len(got) != maxDiffLines+1 || !strings.HasPrefix(got[maxDiffLines], "~more lines") {
		t.Errorf("a long diff has %d lines, and ends in %q", len(got), got[len(got)-1])
	}
}
