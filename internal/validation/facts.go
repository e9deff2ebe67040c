package validation

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/client-go/kubernetes/scheme"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

// The types whose facts apply in every kind that embeds them.
const (
	PodSpecAnchor    = "PodSpec"
	JSONSchemaAnchor = "JSONSchemaProps"
)

// Fact is something that real servers do with a built-in field, and that their
// OpenAPI does not tell. test/e2e/embed finds them out.
type Fact struct {
	Is Behaviour `json:"is"`
	// In is a kind or an anchor, and Path a shape below it: spec.ports[].name.
	In    string          `json:"in"`
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value,omitempty"`
	// From and To are the first and the last minor in which the fact applies.
	From int `json:"from"`
	To   int `json:"to"`
}

// Behaviour is what a Fact says of its field.
type Behaviour string

// The behaviours. Field has their meanings. Gated and Defaulted come with a Value.
const (
	Gated        Behaviour = "gated"
	Defaulted    Behaviour = "defaulted"
	Needed       Behaviour = "needed"
	EnumEnforced Behaviour = "enum"
	Unvalidated  Behaviour = "unvalidated"
)

// factsIn contains the facts by kind or anchor. It is a constant that is parsed late.
var factsIn = sync.OnceValue(func() map[string][]Fact {
	var all []Fact
	if err := json.Unmarshal(embedded.Facts(), &all); err != nil {
		panic(fmt.Errorf("the embedded facts are damaged: %w", err))
	}
	in := map[string][]Fact{}
	for _, fact := range all {
		in[fact.In] = append(in[fact.In], fact)
	}
	return in
})

func (f Fact) appliesTo(minor int) bool {
	return f.From <= minor && min(minor, embedded.NewestMinor) <= f.To
}

func (f Fact) value() any {
	wrapped, _ := object.Decode(slices.Concat([]byte(`{"v":`), f.Value, []byte(`}`))) // No value is nil.
	return wrapped["v"]
}

// Defaults returns the values that a server of a minor writes into a field that the
// user left out, or that any server does if minor is 0. It knows only the fields
// that some release drops.
func Defaults(in, shape string, minor int) []any {
	var values []any
	for _, fact := range factsIn()[in] {
		if fact.Is == Defaulted && fact.Path == shape && (minor == 0 || fact.appliesTo(max(minor, embedded.OldestMinor))) {
			values = append(values, fact.value())
		}
	}
	return values
}

// learn writes the facts of a kind or an anchor into its field. The nodes below are
// shared with other places, so those on the way to a fact are copied.
func (f *Field) learn(in string, minor int) {
	own := map[*Field]bool{}
	for _, fact := range factsIn()[in] {
		if fact.Is == Defaulted || !fact.appliesTo(minor) {
			continue
		}
		steps := strings.Split(strings.ReplaceAll(fact.Path, "[]", ".[]"), ".")
		last := steps[len(steps)-1]
		if fact.Is == Needed {
			steps = steps[:len(steps)-1]
		}
		switch at := f.reach(steps, own); {
		case at == nil:
		case fact.Is == Gated:
			at.Gated, at.Kept = true, fact.value()
		case fact.Is == EnumEnforced:
			at.EnumEnforced = len(at.Enum) > 0
		case fact.Is == Unvalidated:
			at.Unvalidated = true
		case slices.Contains(at.Required, last):
			at.Enforced = append(slices.Clip(at.Enforced), last)
		}
	}
}

func (f *Field) reach(steps []string, own map[*Field]bool) *Field {
	for _, step := range steps {
		next := f.Fields[step]
		if step == "[]" {
			next = f.Items
		}
		if next == nil {
			return nil
		}
		if !own[next] {
			next = next.clone()
			own[next] = true
		}
		if step == "[]" {
			f.Items = next
		} else {
			f.Fields[step] = next
		}
		f = next
	}
	return f
}

func (f *Field) clone() *Field {
	c := *f
	c.Fields = maps.Clone(f.Fields)
	return &c
}

// BuiltinGroup reports whether Kubernetes itself serves an API group, so that no CRD does.
func BuiltinGroup(group string) bool {
	return !strings.Contains(group, ".") || group == "apiextensions.k8s.io" || group == "apiregistration.k8s.io" ||
		strings.HasSuffix(group, ".k8s.io") && scheme.Scheme.IsGroupRegistered(group)
}
