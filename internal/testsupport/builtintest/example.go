// Package builtintest has what the fast tests of the built-in kinds share with the
// tests on real API servers: the examples in internal/builtin/testdata, and random old CRDs.
package builtintest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

// Example is one document of an input.yaml.
type Example struct {
	Name string
	// To is the apiVersion to convert to, and is the object's own by default.
	To string
	// Target is a release such as "1.24", and is 1.34 by default.
	Target      string
	SourceMinor int
	// ServerTakesUnfixed is set where a fix prevents harm other than a refusal.
	ServerTakesUnfixed bool
	Object             object.Map
}

// Folders returns the folders of examples.
func Folders(t testing.TB) []string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	inputs, err := filepath.Glob(filepath.Join(filepath.Dir(here), "..", "..", "builtin", "testdata", "*", "input.yaml"))
	if err != nil || len(inputs) == 0 {
		t.Fatalf("found no examples: %v", err)
	}
	for i, input := range inputs {
		inputs[i] = filepath.Dir(input)
	}
	return inputs
}

// Examples reads the examples in some folders.
func Examples(t testing.TB, folders ...string) []Example {
	t.Helper()
	var examples []Example
	for _, folder := range folders {
		data, err := os.ReadFile(filepath.Join(folder, "input.yaml"))
		if err != nil {
			t.Fatal(err)
		}
		for text := range bytes.SplitSeq(data, []byte("\n---\n")) {
			document := Parse(t, string(text))
			source, _ := document["sourceMinor"].(int64)
			obj := object.Child(document, "object")
			examples = append(examples, Example{
				Name:               object.String(document, "name"),
				To:                 cmp.Or(object.String(document, "to"), object.String(obj, "apiVersion")),
				Target:             cmp.Or(object.String(document, "target"), "1.34"),
				SourceMinor:        int(source),
				ServerTakesUnfixed: document["serverTakesUnfixed"] == true,
				Object:             obj,
			})
		}
	}
	return examples
}

// Parse reads one YAML object, and keeps its integers exact.
func Parse(t testing.TB, text string) object.Map {
	t.Helper()
	data, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	obj, err := object.Decode(data)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return obj
}

// Context returns a fresh context for the example, with its embedded target.
func (e Example) Context(t testing.TB, known *catalog.Catalog) *catalog.Context {
	t.Helper()
	target, err := cluster.Embedded(e.Target)
	if err != nil {
		t.Fatal(err)
	}
	return &catalog.Context{Target: target, Catalog: known, SourceMinor: e.SourceMinor, Original: e.Object}
}

// Convert returns a copy of an object in another apiVersion, before any fix.
func Convert(obj object.Map, apiVersion string, c *catalog.Context) (object.Map, error) {
	out := object.Copy(obj)
	delete(out, "status")
	from := object.GVK(obj)
	to := schema.FromAPIVersionAndKind(apiVersion, from.Kind)
	route := c.Catalog.Route(from, to)
	if route == nil && from != to {
		return nil, fmt.Errorf("no route from %s to %s", from, to)
	}
	return out, route.Apply(out, c)
}

// Fix returns a copy of an object after the repairs of its kind, or the rejection that its rules foresee.
func Fix(obj object.Map, c *catalog.Context) (object.Map, error) {
	out := c.Repair(obj, catalog.Always)
	if out == nil {
		out = object.Copy(obj)
	}
	c.Check(out, func(*catalog.Rule, *finding.Finding) bool { return true })
	if failures := c.With(finding.Rejected, finding.Refused); failures != nil {
		return nil, errors.New(failures[0].String())
	}
	return out, nil
}

// Restore is Convert, then Fix.
func Restore(obj object.Map, apiVersion string, c *catalog.Context) (object.Map, error) {
	out, err := Convert(obj, apiVersion, c)
	if err != nil {
		return nil, err
	}
	return Fix(out, c)
}

// Mutate returns a copy in which about one value in oneIn has another type.
func Mutate(value any, random *rand.Rand, oneIn int) any {
	if random.IntN(oneIn) == 0 {
		junk := []any{nil, "", "x", "[", int64(0), int64(-1), 0.5, true, false, []any{}, []any{nil}, []any{object.Map{}}, object.Map{}, object.Map{"": nil}, []any{value, value}}
		return object.CopyValue(junk[random.IntN(len(junk))])
	}
	switch v := value.(type) {
	case object.Map:
		out := object.Map{}
		for _, key := range slices.Sorted(maps.Keys(v)) {
			if random.IntN(2*oneIn) > 0 {
				out[key] = Mutate(v[key], random, oneIn)
			}
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = Mutate(item, random, oneIn)
		}
		return out
	default:
		return value
	}
}
