package releases_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/builtin"
	"github.com/velero-skew/velero-skew/internal/builtin/releases"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

// targets saves reading a release's schemas for each example.
var targets = map[int]cluster.Target{}

func release(t *testing.T, minor int) cluster.Target {
	t.Helper()
	if targets[minor] == nil {
		var err error
		targets[minor], err = cluster.Embedded(fmt.Sprint("1.", minor))
		must(t, err)
	}
	return targets[minor]
}

func newCatalog() *catalog.Catalog {
	known := catalog.New()
	builtin.Register(known)
	return known
}

func TestEachExampleIsReportedOrRepaired(t *testing.T) {
	known := newCatalog()
	for _, e := range builtintest.Changes(t) {
		t.Run(e.Name, func(t *testing.T) {
			target := release(t, e.Target)
			unrepaired := e.Decide(t, known, target, "off")
			if got := builtintest.Verdict(unrepaired.Findings); got != e.Is || !diff.Equal(unrepaired.Object, e.Object) {
				t.Errorf("without repairs it is %s, want %s and no change: %v", got, e.Is, unrepaired.Findings)
			}
			r := e.Decide(t, known, target, "")
			if e.Repair == nil {
				if d := cmp.Diff([]any{unrepaired.Object, e.Is}, []any{r.Object, builtintest.Verdict(r.Findings)}); d != "" {
					t.Errorf("it has no repair (-without +with):\n%s", d)
				}
				return
			}
			if builtintest.Verdict(r.Findings) != "quiet" || r.Outcome != judge.Convert {
				t.Errorf("repaired, it is %s with %v", r.Outcome, r.Findings)
			}
			root := r.Object
			if template := object.Child(root, "spec", "template"); template != nil {
				root = template
			}
			for text, want := range e.Repair {
				path := object.ParsePath(text)
				if got, _ := path.Lookup(root); !diff.Equal(got, want) {
					t.Errorf("%s is %v, want %v", text, got, want)
				}
			}

			var codes []string
			for _, f := range r.Findings.Changed() {
				codes = append(codes, "-"+string(f.Code))
			}
			if without := e.Decide(t, known, target, strings.Join(codes, ", ")); !diff.Equal(without.Object, e.Object) || builtintest.Verdict(without.Findings) != e.Is {
				t.Errorf("%q does not switch it off: %v", codes, without.Findings)
			}
			e.Object = r.Object
			if again := e.Decide(t, known, target, ""); len(again.Findings) > 0 {
				t.Errorf("a second time: %v", again.Findings)
			}
		})
	}
}

func TestEveryRowHasAnExample(t *testing.T) {
	shown, repaired := map[string]bool{"A21": true}, map[string]bool{"A21": true} // It takes a whole backup.
	for _, e := range builtintest.Changes(t) {
		shown[e.Row], repaired[e.Row] = shown[e.Row] || e.Is != "quiet", repaired[e.Row] || e.Repair != nil
	}
	for row, repairs := range releases.Rows() {
		if !shown[row] || repairs != repaired[row] {
			t.Errorf("%s: an example shows it: %t; it has a repair: %t; an example shows that: %t", row, shown[row], repairs, repaired[row])
		}
	}
}

func TestAMalformedObjectIsNoBug(t *testing.T) {
	known, random := newCatalog(), rand.New(rand.NewPCG(1, 2))
	for _, e := range builtintest.Changes(t) {
		target, sound := release(t, e.Target), e.Object
		for round := range 20 {
			e.Object, _ = builtintest.Mutate(sound, random, 4+round).(object.Map)
			if e.Object == nil {
				continue
			}
			object.SetGVK(e.Object, object.GVK(sound))
			if r := e.Decide(t, known, target, ""); r.Findings.Has(finding.Undecided) {
				t.Fatalf("%s: %v in %v", e.Name, r.Findings, e.Object)
			}
		}
	}
}
