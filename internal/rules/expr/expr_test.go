package expr

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
)

var env = NewEnvironment(map[string]func(string) string{"passedIn": strings.ToUpper}, nil)

func TestAnExpressionGivesJSON(t *testing.T) {
	for source, want := range map[string]any{
		`fromJSON(toJSON(self)).big + 2`:                                       int64(1<<53 + 3),
		`merge(self, {'big': 1, 'b': [1.5, null]})`:                            object.Map{"big": int64(1), "b": []any{1.5, nil}},
		`[self == self, [1] != dyn([1.0]), 2 in [self.big, 2], 'big' in self]`: []any{true, false, true, true},
		`[['b'], ['a', 'b']].flatten().distinct().sort().join('-')`:            "a-b",
		`['%d'.format([1]), 'aba'.lastIndexOf('a'), 'a'.matches(key)]`:         []any{"1", int64(2), true},
		`[1, 2].transformMapEntry(i, x, {string(x): i})`:                       object.Map{"1": int64(0), "2": int64(1)},
		`self.?none`:                nil,
		`canonicalIP('FD00:0::01')`: "fd00::1",
		`passedIn('a')`:             "A",
		`'aaa'.replace('a', 'b', 2) + 'aa'.replace('a', 'c')`:    "bbacc",
		`fromJSON('{"c":1,"a":1,"b":1}').transformList(k, v, k)`: []any{"a", "b", "c"},
	} {
		got, err := (&Expr{Environment: env, Source: source}).Eval(&Scope{Self: object.Map{"big": int64(1<<53 + 1)}})
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", source, err, diff)
		}
	}
}

func TestACostlyExpressionIsStopped(t *testing.T) {
	chain := func(start, step string) string { return start + strings.Repeat(".map(x, "+step+")", 40) }
	nested := chain("[value]", "dyn([x, x])")
	for name, source := range map[string]string{
		"a comparison":              nested + " == " + nested + " || true",
		"a comparison of maps":      "cel.bind(m, " + chain("[1]", "dyn({'a': x, 'b': x})") + ", m != m)",
		"a comparison of optionals": "cel.bind(n, optional.of(" + nested + "), n == n)",
		"a search in a list":        "cel.bind(n, " + nested + ", n[0] in n)",
		"a search in text":          "(value + value).indexOf(value + 'b')",
		"a search from the end":     "(value + value).lastIndexOf(value + 'b')",
		"a pattern from the object": "(value + value).matches(value.replace('a', '.') + 'b')",
		"flatten":                   nested + ".flatten(40).size()",
		"distinct":                  "cel.bind(n, " + nested + ", (n + n).distinct().size())",
		"format":                    "'%s'.format(" + nested + ")",
		"json.encode":               "json.encode(" + nested + ")",
		"join":                      "value.split('').join(value)",
		"loops":                     "lists.range(99).all(a, lists.range(99).all(b, value.upperAscii() != ''))",
		"text that doubles":         chain("[value]", "x + x"),
		"a list that doubles":       chain("[[value]]", "x + x"),
		"a list that nests":         nested,
		"one enormous replace":      "value.replace('', value)",
	} {
		_, err := (&Expr{Environment: env, Source: source}).Eval(&Scope{Value: strings.Repeat("a", 100_000)})
		if !errors.Is(err, errTooCostly) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAQuestionAboutNoSchemaIsMarked(t *testing.T) {
	if _, err := (&Expr{Environment: env, Source: "!target.has('spec')"}).IsTrue(&Scope{}); !errors.Is(err, ErrNoSchema) {
		t.Errorf("got %v", err)
	}
}

func TestAValueTooLargeToPrintIsNotPrinted(t *testing.T) {
	nested := "[1]" + strings.Repeat(".map(x, dyn([x, x]))", 40)
	for _, use := range []string{"{'a': 1}[n]", "self[n]", "{n: 1}[n[0]]", "[1][n]", "int(n)", "[n, n].sort()", "[1].sortBy(x, n)", "n.join()", "[1, 2].transformMapEntry(i, x, {n: 1})"} {
		e := &Expr{Environment: env, Source: "cel.bind(n, dyn(" + nested + "), " + use + ")"}
		if err := e.Check(false); err != nil {
			t.Fatalf("%s: %v", use, err)
		}
		if _, err := e.Eval(&Scope{Self: object.Map{}}); err == nil || len(err.Error()) > 200 {
			t.Errorf("%s: got %.200v", use, err)
		}
	}
}
