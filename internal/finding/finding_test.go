package finding_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

func TestTheReasonIsThatOfTheWeightiestEffect(t *testing.T) {
	var list finding.List
	for _, c := range []struct {
		added finding.Finding
		want  string
	}{
		{finding.NotKnown(finding.Caution, "no schema"), ""},
		{finding.Skip(finding.Filtered, "filtered"), "filtered"},
		{finding.Failure(finding.Undecided, finding.Caution, "unreadable", ""), "unreadable"},
		{finding.Failure(finding.Rejected, finding.Caution, "too big", "Shrink it"), "the target would reject it: too big. Shrink it"},
		{finding.Failure(finding.Rejected, finding.Caution, "too old", "Renew it"), "the target would reject it: too big; too old. Shrink it"},
		{finding.Failure(finding.Refused, finding.Caution, "no version", ""), "no version"},
	} {
		list.Add(c.added)
		if got := list.Reason(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestATextNamesFiveFindingsAndCountsTheRest(t *testing.T) {
	var list finding.List
	for i := range 7 {
		list.Lose(object.Keys("a").Index(i), "gone")
	}
	const five = "a[0]: gone; a[1]: gone; a[2]: gone; a[3]: gone; a[4]: gone"
	for n, want := range map[int]string{0: "", 5: five, 7: five + "; and 2 more"} {
		if got := list[:n].Text(); got != want {
			t.Errorf("%d: got %q, want %q", n, got, want)
		}
	}
}

func TestAListAnswersByEffectSeverityAndPath(t *testing.T) {
	var list finding.List
	list.Lose(object.Keys("spec", "tls", "key"), "pruned")
	list.Change(object.Keys("spec", "port"), "filled in")
	list.Add(finding.Finding{Severity: finding.Warning, Path: object.Keys("spec", "host"), Message: "odd", Fix: "Look"}, finding.Kept("there"))

	if len(list.Lost()) != 1 || len(list.Changed()) != 1 || !slices.Equal(list.Warnings(), []string{"spec.host: odd. Look"}) {
		t.Errorf("lost %v, changed %v, warnings %q", list.Lost(), list.Changed(), list.Warnings())
	}
	for path, want := range map[string]bool{"spec.tls": true, "spec.port": true, "spec.tls.key.id": false, "spec.t": false, "spec.host": false} {
		if list.Mentions(object.ParsePath(path)) != want {
			t.Errorf("mentions %s: want %t", path, want)
		}
	}
	if !list.Absent(finding.AlreadyThere) || list.Absent(finding.LeftOut) {
		t.Error("an object that the target has is taken for one that is left out")
	}
	if !list.Open(finding.Error) || !list[0].Risks() || list[0].Fails() {
		t.Error("a loss is to be an open error and a risk, and no failure")
	}
	list[0].Accepted = true
	if list.Open(finding.Error) || list[0].Risks() || !list.Open(finding.Warning) {
		t.Error("accepting a loss is to close it, and nothing else")
	}
}

func TestAboutLeavesTheFindingThatItIsCalledOn(t *testing.T) {
	base := finding.Finding{Related: make([]finding.Related, 0, 2)}
	first, second := base.About(object.RefTo("secrets", "a", "one")), base.About(object.RefTo("secrets", "a", "two"))
	if len(base.Related) != 0 || first.Related[0].Name != "one" || second.Related[0].Name != "two" {
		t.Errorf("got %v, %v and %v", base.Related, first.Related, second.Related)
	}
}

func TestAFindingSurvivesJSON(t *testing.T) {
	f := finding.Failure(finding.Rejected, finding.MissingClass, "m", "f").About(object.RefTo("storageclasses.storage.k8s.io", "", "fast"))
	f.Path = object.Keys("spec", "a.b").Index(0)
	const want = `{"code":"missing-class","severity":"error","effect":"rejected","path":"spec[\"a.b\"][0]","message":"m","fix":"f",` +
		`"related":[{"resource":"storageclasses.storage.k8s.io","name":"fast"}]}`
	if text, err := json.Marshal(f); err != nil || string(text) != want {
		t.Errorf("got %s, %v", text, err)
	}
	var back finding.Finding
	if err := json.Unmarshal([]byte(want), &back); err != nil || !cmp.Equal(f, back) {
		t.Errorf("got %+v, %v", back, err)
	}
}
