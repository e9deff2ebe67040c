package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Values are what only the user knows, for the rule packs that ask for it.
type Values map[string]string

// Set reads NAME=TEXT, and takes the text as it is.
func (v Values) Set(entry string) error {
	name, text, found := strings.Cut(entry, "=")
	name = strings.TrimSpace(name)
	if !found || !regexp.MustCompile(`^[\w./-]+$`).MatchString(name) {
		return fmt.Errorf("%q is not NAME=TEXT, as in karpenter.role=KarpenterNodeRole-prod", entry)
	}
	v[name] = text
	return nil
}

// parseValues reads lines of NAME=TEXT. Unlike other keys it knows quotes, since a text
// may contain a # or a semicolon.
func parseValues(value string) (Values, error) {
	values := Values{}
	entry := regexp.MustCompile(`#.*|([^=;#]*=\s*)("(?:[^"\\]|\\.)*"|'[^']*')|((?:[^;#]|\b#)+)`)
	for i, line := range splitLines(value) {
		for _, match := range entry.FindAllStringSubmatch(line, -1) {
			name, text, err := match[1], match[2], error(nil)
			switch {
			case strings.HasPrefix(text, `"`):
				text, err = strconv.Unquote(text)
			case text != "":
				text = text[1 : len(text)-1]
			case strings.TrimSpace(match[3]) == "":
				continue
			default:
				name, text = match[3][:strings.Index(match[3], "=")+1], match[3]
				text = strings.TrimSpace(text[len(name):])
			}
			if err == nil {
				err = values.Set(strings.TrimSpace(name) + text)
			}
			if err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
		}
	}
	return values, nil
}
