package rules

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/velero-skew/velero-skew/internal/textfile"
)

// Limits on one file. A shipped pack has some tens of KiB.
const (
	MaxSize = 1 << 20
	// MaxValues counts each alias as all that it stands for.
	MaxValues = 200_000
	MaxDepth  = 100
)

// documents returns the documents that are not empty, within the limits.
func (d *decoder) documents(data []byte) ([]*yaml.Node, error) {
	if len(data) > MaxSize {
		return nil, Position{d.file, 1}.errorf("it is larger than the limit of %d MiB for a rule pack; split it into several", MaxSize>>20)
	}
	data, err := textfile.Decode(data)
	if err != nil {
		return nil, Position{d.file, 1}.errorf("%w", err)
	}
	// Files that are joined with cat keep their byte order marks. And the library reads
	// YAML 1.2, and refuses to be told so.
	text := strings.NewReplacer("\uFEFF", "", "%YAML 1.2", "%YAML 1.1").Replace(string(data))
	var documents []*yaml.Node
	values := 0
	for stream := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := stream.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, d.syntaxError(err)
		}
		if err := d.measure(&document, 0, &values); err != nil {
			return nil, err
		}
		if root := resolve(document.Content[0]); root.ShortTag() != "!!null" {
			documents = append(documents, root)
		}
	}
}

func (d *decoder) syntaxError(err error) error {
	parts := regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`).FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // The library names no line for the first.
	message := parts[2]
	switch {
	case strings.Contains(message, "UTF-8"):
		message += "; save it as UTF-8"
	case strings.Contains(message, "expected ','"):
		message += "; inside { } or [ ], a path with brackets needs quotes"
	case strings.Contains(message, "cannot start any token"):
		message += "; indent with plain spaces, not tabs, and leave out the ``` lines of Markdown"
	case !strings.Contains(message, "depth") && !strings.Contains(message, "anchor"):
		message += "; check that it is indented with plain spaces, and quote any text that starts with ! or a quote, or has a colon and a space"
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
	node = resolve(node)
	if node.Kind != yaml.MappingNode {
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
