// Package pattern has the paths of rule packs. A pattern is written as
// object.Path prints, and may stand for many fields: through every item of a list,
// every key of a map, or any depth.
package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
)

// MaxSegments is how many keys and lists one pattern may go through.
const MaxSegments = 64

type kind int

const (
	key      kind = iota // spec
	index                // [0]
	selector             // [name=main]
	items                // []
	anyKey               // *
	anyDepth             // **
)

type segment struct {
	kind       kind
	key, value string
	index      int
}

// Pattern leads to any number of fields. The zero Pattern leads to where it starts.
type Pattern struct{ segments []segment }

// Parse reads a pattern such as spec.rules[].filters[type=CORS].cors.
func Parse(text string) (Pattern, error) {
	segments, err := split(text)
	if err != nil {
		return Pattern{}, fmt.Errorf("path %q: %w", text, err)
	}
	return Pattern{segments}, nil
}

// UnmarshalText takes the empty text for the zero Pattern.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	if len(text) > 0 {
		*p, err = Parse(string(text))
	}
	return err
}

func split(text string) ([]segment, error) {
	if text == "" {
		return nil, errors.New("it is empty")
	}
	var segments []segment
	for rest := text; rest != ""; {
		var (
			next   segment
			err    error
			dotted bool
		)
		switch {
		case rest[0] == '[':
			next, rest, err = bracket(rest[1:])
		case len(segments) == 0:
			next, rest, err = word(rest)
		default:
			rest, dotted = strings.CutPrefix(rest, ".")
			if !dotted {
				return nil, fmt.Errorf("expected . or [ before %q", rest)
			}
			next, rest, err = word(rest)
		}
		if err != nil {
			return nil, err
		}
		if next.kind == anyDepth && (rest == "" || slices.Contains(segments, next)) {
			return nil, errors.New("** may be used once, and a key must follow it")
		}
		segments = append(segments, next)
		if len(segments) > MaxSegments {
			return nil, fmt.Errorf("it is longer than the limit of %d parts", MaxSegments)
		}
	}
	return segments, nil
}

func word(text string) (segment, string, error) {
	end := strings.IndexAny(text, ".[")
	if end < 0 {
		end = len(text)
	}
	name, rest := text[:end], text[end:]
	switch {
	case name == "":
		return segment{}, "", errors.New("a key is empty; write it as spec.size, with no dot at either end")
	case name == "*":
		return segment{kind: anyKey}, rest, nil
	case name == "**":
		return segment{kind: anyDepth}, rest, nil
	case strings.ContainsAny(name, `/$`) || object.Keys(name).String() != name:
		return segment{}, "", fmt.Errorf(`%q is not a plain key; keys are joined by dots, and an unusual one is quoted, as in metadata.labels["example.com/tier"]`, name)
	}
	return segment{kind: key, key: name}, rest, nil
}

func bracket(text string) (segment, string, error) {
	if quoted, err := strconv.QuotedPrefix(text); err == nil {
		name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it.
		if rest, closed := strings.CutPrefix(text[len(quoted):], "]"); closed {
			return segment{kind: key, key: name}, rest, nil
		}
	}
	inside, rest, closed := strings.Cut(text, "]")
	if !closed {
		return segment{}, "", errors.New("a [ is not closed")
	}
	if inside == "" || inside == "*" {
		return segment{kind: items}, rest, nil
	}
	if i, err := strconv.Atoi(inside); err == nil && i >= 0 {
		return segment{kind: index, index: i}, rest, nil
	}
	if name, value, _ := strings.Cut(inside, "="); name != "" && value != "" && !strings.ContainsAny(inside, `"' ?@`) && value[0] != '=' {
		return segment{kind: selector, key: name, value: value}, rest, nil
	}
	return segment{}, "", fmt.Errorf(`[%s] is none of [], [0], [name=value] and ["key"]`, inside)
}

func (p Pattern) String() string {
	var b strings.Builder
	for _, s := range p.segments {
		text := "*"
		switch s.kind {
		case key:
			text = object.Keys(s.key).String()
			if text == s.key && strings.ContainsAny(text, `/$`) {
				text = "[" + strconv.Quote(text) + "]"
			}
		case index:
			text = "[" + strconv.Itoa(s.index) + "]"
		case selector:
			text = "[" + s.key + "=" + s.value + "]"
		case items:
			text = "[]"
		case anyDepth:
			text = "**"
		}
		if b.Len() > 0 && text[0] != '[' {
			b.WriteByte('.')
		}
		b.WriteString(text)
	}
	return b.String()
}

// IsZero reports whether the pattern has no parts.
func (p Pattern) IsZero() bool { return len(p.segments) == 0 }

// Cut splits the pattern after its last [], * or **. The second part leads to at
// most one field.
func (p Pattern) Cut() (many, one Pattern) {
	end := len(p.segments)
	for end > 0 && p.segments[end-1].kind < items {
		end--
	}
	return Pattern{p.segments[:end]}, Pattern{p.segments[end:]}
}

// Equal reports whether two patterns are the same.
func (p Pattern) Equal(other Pattern) bool { return slices.Equal(p.segments, other.segments) }

// EndsInKey reports whether the last part names one key of a map.
func (p Pattern) EndsInKey() bool { return !p.IsZero() && p.segments[len(p.segments)-1].kind == key }

// Example returns a path that the pattern stands for, with the first item of each
// list. It reports false for a pattern with * or **.
func (p Pattern) Example() (object.Path, bool) {
	path := make(object.Path, len(p.segments))
	for i, s := range p.segments {
		switch s.kind {
		case key:
			path[i].Key = s.key
		case anyKey, anyDepth:
			return nil, false
		default:
			path[i] = object.Segment{Index: s.index, IsIndex: true}
		}
	}
	return path, true
}

// MustParse is like Parse, for a pattern that stands in the source.
func MustParse(text string) Pattern {
	p, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return p
}
