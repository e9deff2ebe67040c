package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"
)

// addJSON reads a run of JSON values, as jq prints them. It reports false, and adds
// nothing, for a part that does not start with one.
func (c *collector) addJSON(p part) bool {
	rest, line := p.text, p.line
	advance := func(n int) {
		line += bytes.Count(rest[:n], []byte("\n"))
		rest = rest[n:]
	}
	for first := true; ; first = false {
		advance(len(rest) - len(bytes.TrimLeft(rest, " \t\n")))
		if len(rest) == 0 {
			return true
		}
		var raw json.RawMessage
		valid := (rest[0] == '{' || rest[0] == '[') && json.NewDecoder(bytes.NewReader(rest)).Decode(&raw) == nil
		if valid {
			c.addJSONValue(line, raw)
			advance(len(raw))
			continue
		}
		next := bytes.Index(rest, []byte("\n{"))
		if first && (next < 0 || rest[0] != '{') {
			return false
		}
		if rest[0] == '#' {
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			advance(len(comment))
			continue
		}
		c.fail(line, errors.New("it is not valid JSON"))
		if next < 0 {
			return true
		}
		advance(next)
	}
}

func (c *collector) addJSONValue(line int, raw []byte) {
	if !utf8.Valid(raw) {
		c.fail(line, errEncoding)
		return
	}
	// Decode takes objects only, and the value may be a list of them.
	c.json.Repeats = false
	wrapped, err := c.json.Decode(slices.Concat([]byte(`{"":`), raw, []byte("}")))
	switch {
	case err != nil:
		c.fail(line, err)
	case c.json.Repeats:
		c.addYAML(part{raw, line}) // That parser knows the line.
	default:
		c.add(line, wrapped[""])
	}
}
