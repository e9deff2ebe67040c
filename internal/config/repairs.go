package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/finding"
)

// Repairs says which repairs to leave out. Its zero value makes them all.
type Repairs struct {
	off     bool
	without []finding.Code
}

// NoRepairs leaves them all out.
func NoRepairs() Repairs { return Repairs{off: true} }

// parseRepairs reads "off", or a list of -CODE.
func parseRepairs(value string) (r Repairs, _ error) {
	for _, l := range lines(value) {
		for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(l.text, ",", " "))) {
			switch code, minus := strings.CutPrefix(word, "-"); {
			case word == "off":
				r.off = true
			case minus && code != "":
				r.without = append(r.without, finding.Code(code))
			default:
				return r, fmt.Errorf("line %d: %q is neither off nor a minus joined to a code, as in: -%s", l.number, l.text, finding.SeccompAnnotation)
			}
		}
	}
	return r, nil
}

// Makes reports whether the repair of a code is on. One that a conversion needs is off only by its code.
func (r Repairs) Makes(code finding.Code, needed bool) bool {
	return (!r.off || needed) && !slices.Contains(r.without, code)
}

// Check returns an error for a code that is none of the repairs. The packs' are asked for only if need be.
func (r Repairs) Check(builtin []finding.Code, ofPacks func() []finding.Code) error {
	for _, code := range r.without {
		if !slices.Contains(builtin, code) && !slices.Contains(ofPacks(), code) {
			return fmt.Errorf("key %q: there is no repair %q; the repairs are %s", "repairs", code, strings.Trim(fmt.Sprint(slices.Concat(builtin, ofPacks())), "[]"))
		}
	}
	return nil
}
