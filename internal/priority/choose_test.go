package priority

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// newestFirst is Kubernetes' order, written out.
var newestFirst = []string{"v10", "v2", "v1", "v11beta2", "v2beta10", "v2beta2", "v2beta1", "v1beta1", "v3alpha1", "v1alpha1", "edge", "stable"}

func someVersions(r *rand.Rand, most int) []string {
	var versions []string
	for _, i := range r.Perm(len(newestFirst))[:r.IntN(most+1)] {
		versions = append(versions, newestFirst[i])
	}
	return versions
}

func randomSides(r *rand.Rand) Sides {
	return Sides{User: someVersions(r, 3), Source: someVersions(r, 7), Target: someVersions(r, 7), Unusable: someVersions(r, 2)}
}

// byTheTable lists what each row proposes, and takes the first that both sides have.
func byTheTable(s Sides) (Choice, bool) {
	rows := [][]string{s.User, s.Target[:min(1, len(s.Target))], s.Source[:min(1, len(s.Source))], newestFirst}
	for priority, row := range rows {
		for _, v := range row {
			if slices.Contains(s.Source, v) && slices.Contains(s.Target, v) && !slices.Contains(s.Unusable, v) {
				return Choice{v, priority}, true
			}
		}
	}
	return Choice{}, false
}

func TestTheChoiceFollowsTheTable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	rows := map[int]int{}
	for range 20_000 {
		s := randomSides(r)
		got, found := Choose(s)
		want, wantFound := byTheTable(s)
		if found != wantFound || found && got != want {
			t.Fatalf("Choose(%+v) = %v, %v; want %v, %v", s, got, found, want, wantFound)
		}
		if found {
			rows[got.Priority]++
		}
	}
	for priority := range Converted {
		if rows[priority] < 500 {
			t.Errorf("only %d cases reached priority %d", rows[priority], priority)
		}
	}
}

func TestASettledChoiceIgnoresTheRestOfTheBackup(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	settled := 0
	for range 20_000 {
		whole := randomSides(r)
		part := whole
		if part.Source = whole.Source[:min(1, len(whole.Source))]; !Settled(part) {
			continue
		}
		settled++
		got, _ := Choose(part)
		if want, _ := Choose(whole); got != want {
			t.Fatalf("%+v: %v from the preferred copy, and %v from all", whole, got, want)
		}
	}
	if settled < 500 {
		t.Errorf("only %d cases were settled", settled)
	}
}
