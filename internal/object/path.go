package object

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Path leads to one field. It prints as spec.rules[0].retry, and a key that is
// not a plain word as metadata.labels["app.kubernetes.io/name"].
type Path []Segment

// Segment is a key of an object or, where IsIndex is set, a place in a list.
type Segment struct {
	Key     string
	Index   int
	IsIndex bool
}

// Keys returns the path through the given keys.
func Keys(keys ...string) Path { return Path(nil).Key(keys...) }

// Key returns a new path that goes on through the given keys.
func (p Path) Key(keys ...string) Path {
	out := make(Path, len(p), len(p)+len(keys))
	copy(out, p)
	for _, key := range keys {
		out = append(out, Segment{Key: key})
	}
	return out
}

// Index returns a new path that goes on to one item of a list.
func (p Path) Index(i int) Path {
	return append(p[:len(p):len(p)], Segment{Index: i, IsIndex: true})
}

func (p Path) String() string { return p.format(true) }

// Shape prints the path without its list indexes, as spec.rules[].retry.
func (p Path) Shape() string { return p.format(false) }

func (p Path) format(indexes bool) string {
	var b strings.Builder
	for i, s := range p {
		switch {
		case s.IsIndex && indexes:
			b.WriteString("[" + strconv.Itoa(s.Index) + "]")
		case s.IsIndex:
			b.WriteString("[]")
		case !plain(s.Key):
			b.WriteString("[" + strconv.Quote(s.Key) + "]")
		case i > 0:
			b.WriteString("." + s.Key)
		default:
			b.WriteString(s.Key)
		}
	}
	return b.String()
}

func plain(key string) bool {
	return key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`.[]"*`, r)
	})
}

// ParsePath reads what String prints, and the paths in Kubernetes' errors, whose keys are
// bracketed and not quoted. Any text is some path.
func ParsePath(text string) (p Path) {
	for _, part := range pathPart.FindAllStringSubmatch(text, -1) {
		key, notQuoted := strconv.Unquote(part[1])
		index, notNumber := strconv.Atoi(part[2])
		switch {
		case notQuoted == nil:
			p = append(p, Segment{Key: key})
		case notNumber == nil && index >= 0:
			p = append(p, Segment{Index: index, IsIndex: true})
		default:
			p = append(p, Segment{Key: part[1] + part[2] + part[3]})
		}
	}
	return p
}

var pathPart = regexp.MustCompile(`\[("(?:[^"\\]|\\.)*")]|\[([^]]*)]|([^.[]+)`)

// MarshalText makes a path a string in JSON.
func (p Path) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText is the reverse of MarshalText.
func (p *Path) UnmarshalText(text []byte) error {
	*p = ParsePath(string(text))
	return nil
}

// Compare orders paths by their keys and indexes.
func (p Path) Compare(other Path) int {
	return slices.CompareFunc(p, other, func(a, b Segment) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Index, b.Index)) })
}

// Lookup returns the value that the path leads to.
func (p Path) Lookup(root any) (any, bool) {
	value := root
	for _, s := range p {
		if s.IsIndex {
			list, ok := value.([]any)
			if !ok || s.Index >= len(list) {
				return nil, false
			}
			value = list[s.Index]
			continue
		}
		parent, _ := value.(Map)
		member, ok := parent[s.Key]
		if !ok {
			return nil, false
		}
		value = member
	}
	return value, true
}

// Remove deletes the key that the path ends in, if it is there.
func (p Path) Remove(root Map) {
	if len(p) == 0 || p[len(p)-1].IsIndex {
		return
	}
	parent, _ := p[:len(p)-1].Lookup(root)
	if m, ok := parent.(Map); ok {
		delete(m, p[len(p)-1].Key)
	}
}

// Within reports whether the path is another one, or lies below it.
func (p Path) Within(other Path) bool {
	return len(other) <= len(p) && slices.Equal(other, p[:len(other)])
}
