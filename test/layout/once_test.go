package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// setsOutcome reports whether a node writes one of the fields that are the judge's alone.
func setsOutcome(node ast.Node) bool {
	var written []ast.Expr
	switch n := node.(type) {
	case *ast.AssignStmt:
		written = n.Lhs
	case *ast.KeyValueExpr:
		written = []ast.Expr{&ast.SelectorExpr{Sel: identOf(n.Key)}}
	}
	return slices.ContainsFunc(written, func(e ast.Expr) bool {
		field, ok := e.(*ast.SelectorExpr)
		return ok && (field.Sel.Name == "Outcome" || field.Sel.Name == "State")
	})
}

func identOf(e ast.Expr) *ast.Ident {
	if ident, ok := e.(*ast.Ident); ok {
		return ident
	}
	return ast.NewIdent("")
}

// runsRule reports whether a node asks a rule's condition. A repair needs the site that comes of that.
func runsRule(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return false
	}
	field, ok := call.Fun.(*ast.SelectorExpr)
	return ok && field.Sel.Name == "When"
}

// makesSite reports whether a node builds what a rule is called with.
func makesSite(node ast.Node) bool {
	literal, ok := node.(*ast.CompositeLit)
	if !ok {
		return false
	}
	name := identOf(literal.Type)
	if qualified, ok := literal.Type.(*ast.SelectorExpr); ok {
		name = qualified.Sel
	}
	return strings.EqualFold(name.Name, "Site")
}

// functionsThat names those of a file that have a node of some sort. The source is read from the path if it is nil.
func functionsThat(t *testing.T, does func(ast.Node) bool, path string, source any) (names []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), source, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range file.Decls {
		name := "a declaration"
		if function, ok := declaration.(*ast.FuncDecl); ok {
			name = function.Name.Name
		}
		ast.Inspect(declaration, func(node ast.Node) bool {
			if does(node) {
				names = append(names, filepath.Dir(path)+" "+name)
			}
			return true
		})
	}
	return slices.Compact(names)
}

func wantOnly(t *testing.T, does func(ast.Node) bool, want ...string) {
	t.Helper()
	var got []string
	walk(t, ".go", []string{"internal", "cmd"}, func(path string) { got = append(got, functionsThat(t, does, path, nil)...) })
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want only %q", got, want)
	}
}

func TestOnlyTheJudgeSetsAnOutcome(t *testing.T) {
	wantOnly(t, setsOutcome, "internal/judge Verdict", "internal/judge Verified")
}

func TestOneFunctionRunsRules(t *testing.T) {
	wantOnly(t, runsRule, "internal/catalog sites")
	wantOnly(t, makesSite, "internal/catalog sites")
}

func TestEachSecondMechanismIsCaught(t *testing.T) {
	for statement, does := range map[string]func(ast.Node) bool{
		"v.To, v.Outcome = a, b": setsOutcome, "_ = judge.Verdict{Outcome: judge.Fail}": setsOutcome, "e.item.State = x": setsOutcome,
		"if rule.When(s) {}": runsRule, "rule.Repair(&catalog.Site{})": makesSite,
	} {
		if functionsThat(t, does, "x.go", "package x; func f() { "+statement+" }") == nil {
			t.Errorf("%s goes unnoticed", statement)
		}
	}
}
