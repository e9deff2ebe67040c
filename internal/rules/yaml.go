package rules

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
)

// Limits on one file. The largest shipped pack has 18 KiB.
const (
	MaxSize = 1 << 20
	// MaxValues counts each alias as all that it stands for.
	MaxValues = 200_000
	MaxDepth  = 100
)

// toUTF8 undoes what Windows editors and shells do to text.
func toUTF8(data []byte) []byte {
	if len(data) >= 2 && (data[0] >= 0xfe || data[0] == 0 || data[1] == 0) {
		order := unicode.LittleEndian
		if data[0] == 0 {
			order = unicode.BigEndian
		}
		if text, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err == nil {
			data = text
		}
	}
	data = bytes.ReplaceAll(data, []byte("\uFEFF"), nil)
	// The library reads YAML 1.2, and refuses to be told so.
	return bytes.ReplaceAll(data, []byte("%YAML 1.2"), []byte("%YAML 1.1"))
}

// documents returns the documents that are not empty, within the limits.
func (d *decoder) documents(data []byte) ([]*yaml.Node, error) {
	if len(data) > MaxSize {
		return nil, Position{d.file, 1}.errorf("it is larger than the limit of %d MiB for a rule pack; split it into several", MaxSize>>20)
	}
	data = toUTF8(data)
	number := d.offset
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, Position{d.file, number}.errorf("it is not UTF-8 or UTF-16 text; save it as UTF-8")
		}
	}
	var documents []*yaml.Node
	values := 0
	for stream := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := stream.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, d.syntaxError(err, data)
		}
		if err := d.measure(&document, 0, &values); err != nil {
			return nil, err
		}
		if root := resolve(document.Content[0]); root.ShortTag() != "!!null" {
			documents = append(documents, root)
		}
	}
}

func (d *decoder) syntaxError(err error, data []byte) error {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // The library names no line for the first.
	message := parts[2]
	switch {
	case bytes.HasPrefix(bytes.TrimSpace(data), []byte("```")):
		message += "; remove the ``` lines of the Markdown that it was copied from"
	case bytes.ContainsRune(data, '\u00a0'):
		message += "; the file has no-break spaces, as from a web page, so replace them by plain ones"
	case strings.Contains(message, "expected ','"):
		message += "; inside { } or [ ], a path with brackets needs quotes"
	case strings.Contains(message, "cannot start any token"):
		message += "; indent with spaces, not tabs"
	case !strings.Contains(message, "depth") && !strings.Contains(message, "anchor"):
		message += "; check the indentation, and quote any text that starts with ! or a quote, or has a colon and a space"
	}
	return Position{d.file, d.offset + max(line, 1)}.errorf("it is not valid YAML: %s", message)
}

// measure walks through aliases, so that a cycle ends at the limit of depth.
func (d *decoder) measure(node *yaml.Node, depth int, values *int) error {
	*values += 1 + len(node.Value)/100
	switch {
	case *values > MaxValues:
		return d.at(node).errorf("with its aliases written out, it has more than the limit of %d values", MaxValues)
	case depth > MaxDepth:
		return d.at(node).errorf("it nests deeper than the limit of %d levels", MaxDepth)
	case node.Kind == yaml.AliasNode:
		return d.measure(node.Alias, depth+1, values)
	case node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!"):
		return d.at(node).errorf("YAML reads text that starts with ! as a tag; put it in quotes")
	}
	for _, child := range node.Content {
		if err := d.measure(child, depth+1, values); err != nil {
			return err
		}
	}
	return nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

type entry struct{ key, value *yaml.Node }

// entries returns a map's own entries, and then those that << merges in.
func (d *decoder) entries(node *yaml.Node) ([]entry, error) {
	if node = resolve(node); node.Kind != yaml.MappingNode {
		return nil, d.at(node).errorf("expected a map of keys and values")
	}
	var own []entry
	var merged []*yaml.Node
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := resolve(pair[0]), resolve(pair[1])
		switch first, twice := seen[key.Value]; {
		case key.Kind != yaml.ScalarNode:
			return nil, d.at(key).errorf("a key must be text")
		case twice:
			return nil, d.at(key).errorf("%q is there already, on line %d", key.Value, first)
		case key.ShortTag() == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == "!!merge":
			merged = append(merged, value)
		default:
			own, seen[key.Value] = append(own, entry{key, value}), d.at(key).Line
		}
	}
	for _, other := range merged {
		more, err := d.entries(other)
		if err != nil {
			return nil, err
		}
		for _, e := range more {
			if _, overridden := seen[e.key.Value]; !overridden {
				own, seen[e.key.Value] = append(own, e), d.at(e.key).Line
			}
		}
	}
	return own, nil
}
