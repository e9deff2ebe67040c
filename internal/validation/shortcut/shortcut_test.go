package shortcut_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
	"github.com/velero-skew/velero-skew/internal/validation/shortcut"
)

const fields = `{type: object, properties: {
  a: {type: string}, b: {type: string, nullable: true}, namespace: {type: string}, i: {type: integer}, j: {type: integer},
  flag: {type: boolean}, port: {x-kubernetes-int-or-string: true}, ratio: {type: number},
  wait: {type: string, format: duration}, limit: {type: string, format: duration}, blob: {type: string, format: byte},
  list: {type: array, items: {type: string}}, set: {type: array, items: {type: string}, x-kubernetes-list-type: set},
  items: {type: array, items: {type: object, properties: {a: {type: string}, i: {type: integer}}}}}}`

func structural(t *testing.T, text string) *structuralschema.Structural {
	t.Helper()
	var props apiextensionsv1.JSONSchemaProps
	if err := yaml.Unmarshal([]byte(text), &props); err != nil {
		t.Fatal(err)
	}
	s, err := validation.OfCRD(&props, validation.Custom{})
	if err != nil {
		t.Fatal(err)
	}
	return s.Structural
}

// grammar has the ways to write a boolean, a text, a number and a list of texts.
var grammar = map[string][]string{
	"B": {"self.flag", "has(self.b)", "has(self.list)", "self.wait != self.limit", "self.port == 1", "self.port != 'a'", "self.ratio + self.ratio > self.ratio",
		"self.set != self.list", "!(<B>)", "(<B> && <B>)", "(<B> || <B>)", "(<B> ? <B> : <B>)", "<T> == <T>", "<T> != <T>", "<N> < <N>", "<N> <= <N>", "<N> > <N>",
		"<N> >= <N>", "<N> == <N>", "<T> in <L>", "<T>.startsWith(<T>)", "<T>.endsWith(<T>)", "<T>.contains(<T>)", "<T>.matches('^[ab]+$')",
		"<L>.all(x, x != <T> || <B>)", "<L>.exists(x, <L>.exists_one(y, x == y))", "self.items.all(x, has(x.a) ? x.a != <T> : x.i > <N>)"},
	"T": {"self.a", "self.b", "self.__namespace__", "'a'", "'é'", "''", "<L>[<N>]"},
	"N": {"self.i", "self.j", "0", "1", "size(self.blob)", "size(<T>)", "<L>.size()", "(<N> + <N>)"},
	"L": {"self.list", "self.set", "[<T>, <T>]", "<L>.filter(x, x != <T>)", "<L>.map(x, <T>)", "(self.set + <L>)"},
}

var holes = regexp.MustCompile(`<[BTNL]>`)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func expression(random *rand.Rand, kind string, depth int) string {
	text := pick(random, grammar[kind]...)
	for depth == 0 && holes.MatchString(text) {
		text = pick(random, grammar[kind]...)
	}
	return holes.ReplaceAllStringFunc(text, func(hole string) string { return expression(random, hole[1:2], depth-1) })
}

func value(random *rand.Rand) object.Map {
	text := func() any { return pick(random, "", "a", "ab", "é", strings.Repeat("ab", 40)) }
	number := func() any { return pick[int64](random, -1, 0, 1, 2, math.MaxInt64) }
	self := object.Map{
		"a": text(), "b": pick(random, text(), nil), "namespace": text(), "i": number(), "j": number(), "flag": random.IntN(2) == 0,
		"port": pick(random, text(), number()), "ratio": pick(random, number(), 0.5), "wait": pick(random, "60s", "1s"), "limit": "1m", "blob": "YQ==",
		"list": []any{text(), text(), text()}[:random.IntN(4)], "set": []any{"a", "ab"}[:random.IntN(3)],
		"items": []any{object.Map{"a": text()}, object.Map{"i": number()}, object.Map{}}[:random.IntN(4)],
	}
	delete(self, pick(random, "a", "b", "i", "flag", "list", "other"))
	return self
}

// compare runs one random rule on random values, and counts those for which it is true, and confirmed.
func compare(t *testing.T, s *structuralschema.Structural, seed uint64) (valid, confirmed int) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	text := expression(random, "B", 3)
	s.XValidations = apiextensionsv1.ValidationRules{{Rule: text}}
	theirs, ours := cel.NewValidator(s, false, celconfig.PerCallLimit), shortcut.Compile(text, s)
	for range 20 {
		self := value(random)
		errs, left := theirs.Validate(t.Context(), nil, nil, self, nil, celconfig.RuntimeCELCostBudget)
		cost, sure := ours.IsTrue(self, celconfig.PerCallLimit)
		if charged := celconfig.RuntimeCELCostBudget - int(left); sure && (len(errs) > 0 || cost < charged) {
			t.Fatalf("%s is confirmed for %v at a cost of %d; Kubernetes charges %d and says %v", text, self, cost, charged, errs)
		}
		if len(errs) == 0 {
			valid++
		}
		if sure {
			confirmed++
		}
	}
	return valid, confirmed
}

func FuzzWhatItConfirmsIsTrueForKubernetesAndCostsNoMore(f *testing.F) {
	f.Add(uint64(math.MaxUint64))
	f.Fuzz(func(t *testing.T, seed uint64) { compare(t, structural(t, fields), seed) })
}

func TestItConfirmsMostOfWhatIsTrue(t *testing.T) {
	s, valid, confirmed := structural(t, fields), 0, 0
	for seed := range uint64(400) {
		v, c := compare(t, s, seed)
		valid, confirmed = valid+v, confirmed+c
	}
	if confirmed < valid/2 {
		t.Errorf("only %d of the %d that are true are confirmed", confirmed, valid)
	}
}

func TestItLeavesToKubernetes(t *testing.T) {
	const labels = `{type: object, additionalProperties: {type: string}}`
	many := make([]any, 500)
	for i := range many {
		many[i] = fmt.Sprint(i)
	}
	for name, test := range map[string]struct {
		rule, schema string
		self         any
		sure         bool
	}{
		"a rule over the limit of cost": {"self.list.all(x, self.list.exists_one(y, x == y))", fields, object.Map{"list": many}, false},
		"not the same rule below it":    {"self.list.all(x, self.list.exists_one(y, x == y))", fields, object.Map{"list": many[:20]}, true},
		"an escape as a map's key":      {"has(self.__namespace__)", labels, object.Map{"namespace": "a"}, false},
		"not a plain key":               {"has(self.team)", labels, object.Map{"team": "a"}, true},
		"a value with a format":         {"size(self) == 4", `{type: string, format: byte}`, "YQ==", false},
		"a function that it lacks":      {"isURL(self.a)", fields, object.Map{"a": "https://example.com"}, false},
		"a syntax error":                {"self.a ==", fields, object.Map{}, false},
	} {
		if _, sure := shortcut.Compile(test.rule, structural(t, test.schema)).IsTrue(test.self, celconfig.PerCallLimit); sure != test.sure {
			t.Errorf("%s: sure is %t", name, sure)
		}
	}
}
