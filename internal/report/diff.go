package report

import (
	"github.com/pmezard/go-difflib/difflib"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/source"
)

const (
	diffContext  = 8
	maxDiffLines = 1000
	maxLine      = 400
)

// Diffs collects the before-and-after view of each changed object, masked. Equal
// lines are kept once, which keeps a page of 50,000 objects small. The zero value
// is ready for use.
type Diffs struct {
	// ShowEnv leaves the values of environment variables unmasked.
	ShowEnv bool
	// lines start with ' ', '-', '+', or '~' for a gap.
	lines  []string
	index  map[string]int32
	byItem map[itemKey][]int32
}

type itemKey struct {
	backup string
	number int
}

func changes(item *plan.Item) bool {
	return item.Outcome == judge.Convert || item.Outcome == judge.Switch || item.State == judge.Different || item.Findings.Has(finding.Lost, finding.Changed)
}

// Add is a plan.Each that keeps the difference between the result's objects, if it has any.
func (d *Diffs) Add(result plan.Result) func(plan.Item) error {
	if !changes(&result.Item) {
		return nil
	}
	var lines []string
	if result.Before != nil && result.After != nil {
		lent := source.Borrow()
		defer lent.Return()
		lines = compare(d.view(lent.Pool, result.Before, nil), d.view(lent.Pool, result.After, result.Before))
	}
	return func(item plan.Item) error { //nolint:unparam // plan.Each sets the signature.
		if d.index == nil {
			d.index, d.byItem = map[string]int32{}, map[itemKey][]int32{}
		}
		diff := make([]int32, len(lines))
		for i, line := range lines {
			diff[i] = d.intern(line)
		}
		d.byItem[itemKey{item.Backup, item.Number}] = diff
		return nil
	}
}

func (d *Diffs) intern(line string) int32 {
	i, ok := d.index[line]
	if !ok {
		i = int32(len(d.lines))
		d.index[line], d.lines = i, append(d.lines, line)
	}
	return i
}

func compare(before, after []string) []string {
	var out []string
	add := func(mark string, lines []string) {
		for _, line := range lines {
			out = append(out, mark+line)
		}
	}
	gap := func(n int) {
		if n > 0 {
			out = append(out, "~"+Count(n, "unchanged line"))
		}
	}
	next := 0
	// Leaving out the commonest lines is what keeps a large CRD from taking minutes.
	matcher := difflib.NewMatcherWithJunk(before, after, len(before) > maxDiffLines, nil)
	for _, hunk := range matcher.GetGroupedOpCodes(diffContext) {
		gap(hunk[0].I1 - next)
		for _, op := range hunk {
			if op.Tag == 'e' {
				add(" ", before[op.I1:op.I2])
			} else {
				add("-", before[op.I1:op.I2])
				add("+", after[op.J1:op.J2])
			}
			next = op.I2
		}
	}
	if len(out) > maxDiffLines {
		return append(out[:maxDiffLines], "~"+Count(len(out)-maxDiffLines, "more line")+"; skew convert writes the whole object")
	}
	if len(out) > 0 {
		gap(len(before) - next)
	}
	return out
}
