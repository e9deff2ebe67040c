package config

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Resources is a list of patterns for resources.
type Resources []resourcePattern

// resourcePattern is "plural.group", where * stands for any text. A plural alone
// means that plural in any group.
type resourcePattern string

var resourceSyntax = regexp.MustCompile(`^[a-z0-9*][a-z0-9*-]*(\.[a-z0-9*-]+)*$`)

func parseResource(text string) (resourcePattern, error) {
	pattern := strings.ToLower(text)
	if !resourceSyntax.MatchString(pattern) {
		return "", fmt.Errorf("%q is not a resource; write it as plural.group, such as cronjobs.batch", text)
	}
	return resourcePattern(pattern), nil
}

func (p resourcePattern) matches(r schema.GroupResource) bool {
	if !strings.Contains(string(p), ".") {
		return wildcard(string(p), r.Resource)
	}
	return wildcard(string(p), r.String())
}

func parseResources(value string) (Resources, error) {
	var list Resources
	for _, l := range lines(value) {
		for _, word := range strings.FieldsFunc(l.text, isSeparator) {
			pattern, err := parseResource(word)
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", l.number, err)
			}
			list = append(list, pattern)
		}
	}
	return list, nil
}

func isSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

// Has reports whether any pattern matches the resource.
func (l Resources) Has(r schema.GroupResource) bool {
	return slices.ContainsFunc(l, func(p resourcePattern) bool { return p.matches(r) })
}

// literal leaves * the only special character of path.Match, and lets it stand for a slash too.
var literal = strings.NewReplacer("/", "\n", `\`, `\\`, "?", `\?`, "[", `\[`)

func wildcard(pattern, name string) bool {
	matched, _ := path.Match(literal.Replace(pattern), strings.ReplaceAll(name, "/", "\n")) // No such pattern is malformed.
	return matched
}
