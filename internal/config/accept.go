package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Accept is the list of losses that the user has accepted.
type Accept []acceptLine

type acceptLine struct {
	resource     resourcePattern
	object, path string
}

// parseAccept reads lines of "resource namespace/name path".
func parseAccept(value string) (Accept, error) {
	var list Accept
	for _, l := range lines(value) {
		words := strings.Fields(l.text)
		// Only a quoted key can put a space in a path.
		if len(words) < 3 || len(words) > 3 && !strings.Contains(words[2], `"`) {
			return nil, fmt.Errorf("line %d: %q needs three words, the resource, the object and the path, as in: cronjobs.batch shop/* spec.timeZone", l.number, l.text)
		}
		resource, err := parseResource(words[0])
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, err)
		}
		path := strings.ReplaceAll(strings.Join(words[2:], " "), "[]", "[*]")
		list = append(list, acceptLine{resource, words[1], strings.TrimPrefix(path, ".")})
	}
	return list, nil
}

// Covers reports whether a loss is accepted. A path covers all that lies below it.
func (a Accept) Covers(ref object.Ref, path string) bool {
	return slices.ContainsFunc(a, func(l acceptLine) bool {
		return l.resource.matches(ref.Resource) &&
			(wildcard(l.object, ref.Key()) || ref.Namespace == "" && wildcard(l.object, "/"+ref.Name)) &&
			(wildcard(l.path, path) || wildcard(l.path+".*", path) || wildcard(l.path+"[*", path))
	})
}

// accepts takes a loss by its path, and any finding by its exact code.
func (a Accept) accepts(ref object.Ref, f finding.Finding) bool {
	byCode := slices.DeleteFunc(slices.Clone(a), func(l acceptLine) bool { return l.path != string(f.Code) })
	return byCode.Covers(ref, string(f.Code)) || f.Effect == finding.Lost && a.Covers(ref, f.Path.String())
}
