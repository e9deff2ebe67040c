// Package priority chooses, for one resource, the version to restore among those
// that both sides have. It does no I/O.
package priority

import (
	"slices"

	"k8s.io/apimachinery/pkg/version"
)

// The rows of the choice. The first that applies wins.
const (
	UserListed      = 0
	TargetPreferred = 1
	SourcePreferred = 2
	NewestCommon    = 3
	Converted       = 4
)

// Sides has the versions of one resource.
type Sides struct {
	// User is the user's list, best first.
	User []string
	// Source and Target each start with that side's preferred version.
	Source, Target []string
	// Unusable lists versions that the target serves and cannot take now.
	Unusable []string
}

// Choice is a version, and the row that chose it.
type Choice struct {
	Version  string
	Priority int
}

// Choose returns false if the sides have no usable version in common.
func Choose(s Sides) (Choice, bool) {
	common := func(v string) bool { return slices.Contains(s.Source, v) && s.usable(v) }
	if i := slices.IndexFunc(s.User, common); i >= 0 {
		return Choice{s.User[i], UserListed}, true
	}
	if len(s.Target) > 0 && common(s.Target[0]) {
		return Choice{s.Target[0], TargetPreferred}, true
	}
	if len(s.Source) > 0 && common(s.Source[0]) {
		return Choice{s.Source[0], SourcePreferred}, true
	}
	newest := ""
	for _, v := range s.Source {
		if common(v) && (newest == "" || version.CompareKubeAwareVersionStrings(v, newest) > 0) {
			newest = v
		}
	}
	return Choice{newest, NewestCommon}, newest != ""
}

// Settled reports whether Choose gives the same answer whatever other versions the
// source has besides those listed. If so, the backup need not be read.
func Settled(s Sides) bool {
	if i := slices.IndexFunc(s.User, s.usable); i >= 0 {
		return slices.Contains(s.Source, s.User[i])
	}
	if len(s.Target) > 0 && s.usable(s.Target[0]) {
		return slices.Contains(s.Source, s.Target[0])
	}
	return false
}

func (s Sides) usable(v string) bool {
	return slices.Contains(s.Target, v) && !slices.Contains(s.Unusable, v)
}
