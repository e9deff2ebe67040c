package expr

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"
)

// FromYAML reads one document as Kubernetes would. JSON is YAML too.
func FromYAML(text string) (value any, _ error) {
	for reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text))); ; {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return value, nil
		}
		var next any
		if err == nil {
			document, err = yaml.YAMLToJSON(document)
		}
		if err == nil {
			next, err = fromJSON(string(document))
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

// ToYAML writes a value with sorted keys.
func ToYAML(value any) (string, error) {
	text, err := yaml.Marshal(value)
	return string(text), err
}
