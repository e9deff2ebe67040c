package check

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/finding"
)

func TestAnObjectPassesOnOnlyItsGravestFindings(t *testing.T) {
	open, warning := finding.Finding{Code: finding.MissingClass, Severity: finding.Error}, finding.Finding{Code: finding.MissingObject, Severity: finding.Warning}
	accepted := finding.Finding{Code: finding.MissingDriver, Severity: finding.Error, Accepted: true}
	harmless := finding.List{{Code: finding.Caution, Severity: finding.Error}, {Code: finding.EmptyVolume, Severity: finding.Note}}
	got := gravest(slices.Concat(harmless, finding.List{accepted}, slices.Repeat(finding.List{warning}, 9), finding.List{open}))
	if diff := cmp.Diff(finding.List{open, warning, warning, warning, warning}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(finding.List{accepted}, gravest(append(harmless, accepted))); diff != "" {
		t.Error(diff)
	}
}
