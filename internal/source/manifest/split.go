package manifest

import (
	"bytes"
	"slices"
)

// part is the text between two document markers, and the line it starts on.
type part struct {
	text []byte
	line int
}

// start returns the first line that is neither blank nor a comment.
func (p part) start() int {
	number := p.line
	for line := range bytes.Lines(p.text) {
		if line := bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			break
		}
		number++
	}
	return number
}

// split cuts at YAML's document markers before parsing, so that a mistake in one
// document leaves the others readable.
func split(text []byte) []part {
	var parts []part
	start, startLine, offset, number := 0, 1, 0, 0
	for line := range bytes.Lines(text) {
		number++
		// Files that were joined have a byte order mark at the start of each.
		bare := bytes.TrimPrefix(line, []byte("\uFEFF"))
		skip := len(line) - len(bare)
		switch {
		case isMarker(bare):
			skip += len("---")
		case bytes.HasPrefix(bare, []byte("%YAML ")):
			skip = len(bytes.TrimSuffix(line, []byte("\n")))
		}
		if skip > 0 {
			parts = append(parts, part{text[start:offset], startLine})
			start, startLine = offset+skip, number
		}
		offset += len(line)
	}
	return append(parts, part{text[start:], startLine})
}

func isMarker(line []byte) bool {
	if !bytes.HasPrefix(line, []byte("---")) && !bytes.HasPrefix(line, []byte("...")) {
		return false
	}
	return len(line) == 3 || line[3] == '\n' || line[3] == ' ' || line[3] == '\t'
}

// cutItems returns a List as kubectl prints it without its items, and each item as a list of one.
func cutItems(text []byte) (rest []byte, items [][]byte) {
	before, after, _ := bytes.Cut(text, []byte("\nitems:\n"))
	dash := append(bytes.Repeat([]byte(" "), len(after)-len(bytes.TrimLeft(after, " "))), "- "...)
	start, end := 0, 0
	for line := range bytes.Lines(after) {
		if bytes.HasPrefix(line, dash) {
			items, start = append(items, nil), end
		} else if items == nil || !bytes.ContainsAny(line[:1], " #\n") {
			break
		}
		end += len(line)
		items[len(items)-1] = after[start:end]
	}
	if items == nil {
		return text, nil
	}
	return slices.Concat(before, []byte("\nitems: []\n"), after[end:]), items
}
