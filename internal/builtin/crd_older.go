package builtin

import (
	"fmt"
	"sync"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const rulesKeyword = "x-kubernetes-validations"

// fixCRDToOlderTarget names what an older server drops from a schema without a
// word, and takes out the rules for which it would refuse the whole CRD. The schema
// of a CRD describes neither, because it is recursive.
func fixCRDToOlderTarget(obj object.Map, c *catalog.Context) error {
	target := c.Target.Minor()
	if target == 0 || c.SourceMinor > 0 && c.SourceMinor <= target {
		return nil
	}
	tooNew := sync.OnceValue(func() func(string) bool { return newerCEL(target) })
	fit := func(root object.Map, path object.Path) {
		notes := schemaNotes{root: path}
		walkSchema(root, path, func(node object.Map, path object.Path) {
			if target < 17 && take(node, "x-kubernetes-map-type") != nil {
				notes.lose(path.Key("x-kubernetes-map-type"), "Kubernetes has it from 1.17 on")
			}
			if !object.Empty(node[rulesKeyword]) {
				notes.fixRules(node, path.Key(rulesKeyword), target, tooNew)
			}
		})
		notes.report(c)
	}
	fit(object.Child(obj, "spec", "validation", "openAPIV3Schema"), object.Keys("spec", "validation", "openAPIV3Schema"))
	for i, version := range object.Maps(object.Get(obj, "spec", "versions")) {
		fit(object.Child(version, "schema", "openAPIV3Schema"), schemaPath(i))
	}
	return nil
}

func (n *schemaNotes) fixRules(node object.Map, path object.Path, target int, tooNew func() func(string) bool) {
	if target < 25 {
		delete(node, rulesKeyword)
		n.lose(path, "validation rules are on by default from Kubernetes 1.25, so the target does not enforce these")
		return
	}
	kept := []any{}
	for i, rule := range object.Maps(node[rulesKeyword]) {
		at := path.Index(i)
		switch {
		case target < 30 && rule["optionalOldSelf"] == true:
			n.lose(at, "the rule needs optionalOldSelf, which is on by default from Kubernetes 1.30")
			continue
		case tooNew()(object.String(rule, "rule")):
			n.lose(at, fmt.Sprintf("the rule uses CEL that Kubernetes 1.%d does not accept, so the target does not enforce it", target))
			continue
		}
		wording := func(field string, unknown bool) {
			if unknown && take(rule, field) != nil {
				n.change(at.Key(field), "left out, because the target is too old for it: the rule still holds, with a plainer error")
			}
		}
		wording("messageExpression", target < 27 || tooNew()(object.String(rule, "messageExpression")))
		wording("reason", target < 28)
		wording("fieldPath", target < 28)
		kept = append(kept, rule)
	}
	node[rulesKeyword] = kept
	removeIfEmpty(node, rulesKeyword)
}

// newerCEL returns a test for expressions that use syntax or functions which the
// newest Kubernetes knows and the target does not accept in a new CRD. A server
// accepts what the release before it could run, so that it can be rolled back.
func newerCEL(target int) func(expression string) bool {
	compatible := version.MajorMinor(1, uint(target-1))
	envs, err := environment.MustBaseEnvSet(compatible).Extend(environment.VersionedOptions{
		IntroducedVersion: version.MajorMinor(1, 0),
		EnvOptions:        []cel.EnvOption{cel.Variable("self", cel.DynType), cel.Variable("oldSelf", cel.DynType)},
	})
	known := map[string]bool{"": false}
	return func(expression string) bool {
		compiles := func(env *cel.Env) bool {
			_, issues := env.Compile(expression)
			return issues.Err() == nil
		}
		newer, seen := known[expression]
		if !seen && err == nil {
			newer = !compiles(envs.NewExpressionsEnv()) && compiles(envs.StoredExpressionsEnv())
			known[expression] = newer
		}
		return newer
	}
}
