package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

// FromYAML reads one document as a pack is read, so no, on and dates are text. JSON is YAML too.
func FromYAML(text string) (value any, _ error) {
	for decoder := yamlv3.NewDecoder(strings.NewReader(text)); ; {
		var document yamlv3.Node
		var next any
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			data, err := json.Marshal(value)
			if err != nil {
				return nil, err
			}
			return fromJSON(string(data))
		}
		if err == nil {
			err = withText(&document).Decode(&next)
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("the text is not YAML: %w", err)
		case next != nil && value != nil:
			return nil, errors.New("the text has more than one YAML document")
		case next != nil:
			value = next
		}
	}
}

// withText marks dates and keys as the text that they are in JSON.
func withText(node *yamlv3.Node) *yamlv3.Node {
	for i, child := range node.Content {
		isKey := node.Kind == yamlv3.MappingNode && i%2 == 0
		if tag := withText(child).ShortTag(); tag == "!!timestamp" || isKey && tag != "!!merge" {
			child.Tag = "!!str"
		}
	}
	return node
}

// ToYAML writes a value with sorted keys.
func ToYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return string(text), err
}
