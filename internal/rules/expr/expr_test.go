package expr

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
)

func TestAnExpressionGivesJSON(t *testing.T) {
	for source, want := range map[string]any{
		`fromJSON(toJSON(self)).big + 2`:            int64(1<<53 + 3),
		`merge(self, {'big': 1, 'b': [1.5, null]})`: object.Map{"big": int64(1), "b": []any{1.5, nil}},
		`self.?none`:                nil,
		`canonicalIP('FD00:0::01')`: "fd00::1",
		`['1.5s', '0.5m', '1.5us', 'x'].map(d, wholeDuration(d))`: []any{"1500ms", "30s", "1500ns", "x"},
		`'aaa'.replace('a', 'b', 2) + 'aa'.replace('a', 'c')`:     "bbacc",
		`fromJSON('{"c":1,"a":1,"b":1}').transformList(k, v, k)`:  []any{"a", "b", "c"},
	} {
		got, err := (&Expr{Source: source}).Eval(&Scope{Self: object.Map{"big": int64(1<<53 + 1)}})
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", source, err, diff)
		}
	}
}

func TestACostlyExpressionIsStopped(t *testing.T) {
	chain := func(start, step string) string { return start + strings.Repeat(".map(x, "+step+")", 40) }
	for name, source := range map[string]string{
		"loops":                "lists.range(99).all(a, lists.range(99).all(b, value.upperAscii() != ''))",
		"text that doubles":    chain("[value]", "x + x"),
		"a list that doubles":  chain("[[value]]", "x + x"),
		"a list that nests":    chain("[value]", "dyn([x, x])"),
		"one enormous replace": "value.replace('', value)",
	} {
		_, err := (&Expr{Source: source}).Eval(&Scope{Value: strings.Repeat("a", 100_000)})
		if !errors.Is(err, errTooCostly) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAQuestionAboutNoSchemaIsMarked(t *testing.T) {
	if _, err := (&Expr{Source: "!target.has('spec')"}).Holds(&Scope{}); !errors.Is(err, ErrNoSchema) {
		t.Errorf("got %v", err)
	}
}
