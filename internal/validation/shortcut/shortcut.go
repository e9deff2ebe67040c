// Package shortcut confirms that a CRD's CEL rule is true, some twenty times faster than the
// CEL interpreter. It knows the usual operators on texts, integers and booleans, and never
// says that a rule is broken: whatever it cannot confirm is left to Kubernetes' validator.
package shortcut

import (
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiserver/pkg/cel"

	"github.com/velero-skew/velero-skew/internal/object"
)

// maxNodeCost is the most that CEL charges for one node of an expression, before sizes count.
const maxNodeCost = 10

// Rule is a compiled rule. It is safe for concurrent use.
type Rule struct {
	// ReadsOld is set for a rule that compares an object with its earlier state.
	ReadsOld bool

	root  step
	nodes int
	slots int
}

// A step gives the value of one node, or nil where it cannot tell.
type step func(*frame) any

// frame is the state of one evaluation. The first of the variables is self.
type frame struct {
	variables   []any
	cost, limit int
}

func unknown(*frame) any { return nil }

// Compile returns a rule about a place in a schema.
func Compile(text string, at *structuralschema.Structural) *Rule {
	p, _ := parser.NewParser(parser.Macros(parser.AllMacros...), parser.EnableOptionalSyntax(true)) // The options are valid.
	tree, issues := p.Parse(common.NewTextSource(text))
	if len(issues.GetErrors()) > 0 {
		return &Rule{root: unknown, slots: 1}
	}
	c := &compiler{scope: []string{"self"}, slots: 1, converted: map[string]bool{}}
	c.findConverted("", at)
	r := &Rule{root: c.compile(tree.Expr())}
	r.nodes, r.slots = c.nodes, c.slots
	if c.converted[""] {
		r.root = unknown
	}
	ast.PreOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) { r.ReadsOld = r.ReadsOld || e.AsIdent() == "oldSelf" }))
	return r
}

// IsTrue reports whether the rule is sure to be true of a value within a limit of cost. The cost
// that it returns is at least CEL's.
func (r *Rule) IsTrue(self any, limit int) (cost int, sure bool) {
	f := &frame{variables: make([]any, r.slots), cost: r.nodes * maxNodeCost, limit: limit}
	f.variables[0] = self
	sure = r.root(f) == true
	return f.cost, sure && f.cost <= limit
}

type compiler struct {
	scope        []string
	nodes, slots int
	// converted names the fields whose values CEL does not take as JSON has them.
	converted map[string]bool
	// hasMap is set if the schema has a map with keys of the user's choice.
	hasMap bool
}

func (c *compiler) findConverted(name string, s *structuralschema.Structural) {
	if s == nil || s.Type == "number" || s.Type == "" && !s.XIntOrString || s.Type == "string" && s.ValueValidation != nil && s.ValueValidation.Format != "" {
		c.converted[name] = true
		return
	}
	for key, property := range s.Properties {
		c.findConverted(key, &property)
	}
	if s.Type == "array" {
		c.findConverted(name, s.Items)
	}
	if s.AdditionalProperties != nil {
		c.hasMap = true
		c.findConverted(name, s.AdditionalProperties.Structural)
	}
}

func (c *compiler) compile(e ast.Expr) step {
	c.nodes++
	switch e.Kind() {
	case ast.LiteralKind:
		switch value := e.AsLiteral().Value(); value.(type) {
		case string, int64, bool:
			return func(*frame) any { return value }
		}
	case ast.IdentKind:
		for slot := len(c.scope) - 1; slot >= 0; slot-- {
			if c.scope[slot] == e.AsIdent() {
				return func(f *frame) any { return f.variables[slot] }
			}
		}
	case ast.SelectKind:
		return c.field(e.AsSelect())
	case ast.ListKind:
		if len(e.AsList().OptionalIndices()) == 0 {
			return listOf(c.all(e.AsList().Elements()))
		}
	case ast.CallKind:
		return c.call(e.AsCall())
	case ast.ComprehensionKind:
		return c.loop(e.AsComprehension())
	}
	return unknown
}

func (c *compiler) all(expressions []ast.Expr) (steps []step) {
	for _, e := range expressions {
		steps = append(steps, c.compile(e))
	}
	return steps
}

func (c *compiler) field(e ast.SelectExpr) step {
	parent, name, onlyAsks := c.compile(e.Operand()), e.FieldName(), e.IsTestOnly()
	// An escape, such as __namespace__, applies in an object. In a map it is a key as it stands.
	plain, valid := cel.Unescape(name)
	if !valid || plain != name && c.hasMap || c.converted[plain] && !onlyAsks {
		return unknown
	}
	return func(f *frame) any {
		fields, isMap := parent(f).(object.Map)
		value, has := fields[plain]
		if !onlyAsks {
			return value
		}
		// Whether a null counts depends on the schema.
		if !isMap || has && value == nil {
			return nil
		}
		return has
	}
}

func listOf(items []step) step {
	return func(f *frame) any {
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = item(f)
			if list[i] == nil {
				return nil
			}
		}
		return list
	}
}

// loop is what the macros all, exists, exists_one, filter and map expand to.
func (c *compiler) loop(e ast.ComprehensionExpr) step {
	over, start, outer := c.compile(e.IterRange()), c.compile(e.AccuInit()), len(c.scope)
	c.scope = append(c.scope, e.AccuVar(), e.IterVar())
	c.slots = max(c.slots, len(c.scope))
	before := c.nodes
	more, next := c.compile(e.LoopCondition()), c.compile(e.LoopStep())
	cost, result := (c.nodes-before)*maxNodeCost, c.compile(e.Result())
	c.scope = c.scope[:outer]
	return func(f *frame) any {
		list, ok := over(f).([]any)
		if !ok {
			return nil
		}
		f.variables[outer] = start(f)
		for _, item := range list {
			f.variables[outer+1], f.cost = item, f.cost+cost
			if more(f) == false {
				break
			}
			f.variables[outer] = next(f)
			if f.variables[outer] == nil || f.cost > f.limit {
				return nil
			}
		}
		return result(f)
	}
}
