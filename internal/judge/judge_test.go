package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
)

var (
	widget   = object.RefTo("widgets.old.test", "shop", "w")
	loss     = finding.Finding{Code: finding.ValueLost, Severity: finding.Error, Effect: finding.Lost, Path: object.Keys("spec", "size"), Message: "pruned"}
	critical = finding.Finding{Code: finding.CriticalLoss, Severity: finding.Error, Effect: finding.Lost, Path: object.Keys("spec", "deny"), Message: "pruned"}
	guess    = finding.Finding{Code: finding.RelabelPastWebhook, Severity: finding.Warning, Message: "a guess"}
	rejected = finding.Failure(finding.Rejected, finding.MissingClass, "no class", "")
	skipped  = finding.Skip(finding.Filtered, "filtered")
)

func everything(object.Ref, finding.Finding) bool { return true }

func TestTheWeightiestFindingGivesTheOutcome(t *testing.T) {
	var v judge.Verdict
	for _, c := range []struct {
		add  func()
		want judge.Outcome
	}{
		{func() { v.Findings.Add(loss) }, judge.Keep},
		{func() { v.Rewritten = true }, judge.Convert},
		{func() { v.Switched = true }, judge.Switch},
		{func() { v.Findings.Add(finding.Kept("there")) }, judge.Exists},
		{func() { v.Findings.Add(skipped) }, judge.Skip},
		{func() { v.Findings.Add(finding.Failure(finding.Undecided, finding.Caution, "unreadable", "")) }, judge.Unknown},
		{func() { v.Findings.Add(rejected) }, judge.Fail},
	} {
		c.add()
		if got := (judge.Judge{}).Verdict(v, widget).Outcome; got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestThePolicyDecidesOnLossesAndGuesses(t *testing.T) {
	for name, c := range map[string]struct {
		judge    judge.Judge
		finding  finding.Finding
		advisory bool
		outcome  judge.Outcome
		green    bool
		// says is a part of the reason.
		says string
	}{
		"a loss":                {finding: loss, outcome: judge.Keep},
		"a refused loss":        {judge: judge.Judge{RefuseLosses: true}, finding: loss, outcome: judge.Fail, says: "widgets.old.test shop/w spec.size"},
		"an accepted loss":      {judge: judge.Judge{RefuseLosses: true, Accepts: everything}, finding: loss, outcome: judge.Keep, green: true},
		"a critical loss":       {finding: critical, outcome: judge.Fail, says: "traffic or privileges"},
		"an accepted one":       {judge: judge.Judge{Accepts: everything}, finding: critical, outcome: judge.Keep, green: true},
		"one without a plugin":  {finding: critical, advisory: true, outcome: judge.Keep},
		"a guess":               {finding: guess, outcome: judge.Keep, green: true},
		"a refused guess":       {judge: judge.Judge{RefuseLosses: true}, finding: guess, outcome: judge.Fail, says: "shop/w " + string(guess.Code)},
		"an accepted rejection": {judge: judge.Judge{Accepts: everything}, finding: rejected, outcome: judge.Fail, green: true},
	} {
		given := finding.List{c.finding}
		v := c.judge.Verdict(judge.Verdict{Findings: given, Advisory: c.advisory}, widget)
		green := judge.Green(finding.Error, slices.Values([]finding.List{v.Findings}))
		if v.Outcome != c.outcome || green != c.green || !strings.Contains(v.Findings.Reason(), c.says) {
			t.Errorf("%s: got %s, green %t: %s", name, v.Outcome, green, v.Findings.Reason())
		}
		if !cmp.Equal(given[0], c.finding) {
			t.Errorf("%s: the caller's finding became %+v", name, given[0])
		}
		if again := c.judge.Verdict(v, widget); !cmp.Equal(v, again) {
			t.Errorf("%s: a second verdict differs:\n%s", name, cmp.Diff(v, again))
		}
	}
}

func TestAnObjectIsAcceptedUnderItsOldNameOrItsNew(t *testing.T) {
	v := judge.Verdict{ToResource: "gadgets.new.test", ToName: "g", Findings: finding.List{loss, skipped}}
	for name, want := range map[string]bool{"widgets.old.test shop/w": true, "gadgets.new.test shop/g": true, "gadgets.new.test shop/w": false} {
		got := judge.Judge{Accepts: func(ref object.Ref, _ finding.Finding) bool { return ref.String() == name }}.Verdict(v, widget).Findings
		if got[0].Accepted != want || got[1].Accepted {
			t.Errorf("%s: the loss is accepted: %t, and the note: %t", name, got[0].Accepted, got[1].Accepted)
		}
	}
}

func TestOnlyAFailedGuardProtects(t *testing.T) {
	v := judge.Verdict{To: "new.test/v1", Guards: true}
	if got := (judge.Judge{}).Verdict(v, widget); got.Protects || got.To == "" {
		t.Errorf("one that arrives: %+v", got)
	}
	v.Findings.Add(rejected)
	if got := (judge.Judge{}).Verdict(v, widget); !got.Protects || got.To != "" {
		t.Errorf("one that fails: %+v", got)
	}
}

func TestTheWeightiestFindingGivesTheState(t *testing.T) {
	v := judge.Verdict{Outcome: judge.Convert, Protects: true}
	for _, c := range []struct {
		code finding.Code
		want string
	}{
		{finding.ValueChanged, judge.Same},
		{finding.NotCompared, judge.Skipped},
		{finding.NotReady, judge.NotReady},
		{finding.Different, judge.Different},
		{finding.Missing, judge.Missing},
	} {
		v.Findings.WarnOf(c.code, "")
		got := judge.Judge{Accepts: everything}.Verified(v, widget, widget)
		if got.State != c.want || got.Outcome != judge.Convert || got.Protects != (c.want == judge.Missing) {
			t.Errorf("with %s: got %+v", c.code, got)
		}
	}
}

func TestAWarningCountsOnlyIfAskedForAndNotAccepted(t *testing.T) {
	notices := finding.List{finding.Notice(finding.NotChecked, finding.Warning, "no nodes")}
	green := func(failOn finding.Severity, j judge.Judge) bool {
		return judge.Green(failOn, slices.Values([]finding.List{nil, j.Notices(notices)}))
	}
	got := []bool{green(finding.Error, judge.Judge{}), green(finding.Warning, judge.Judge{}), green(finding.Warning, judge.Judge{Accepts: everything})}
	if want := []bool{true, false, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
