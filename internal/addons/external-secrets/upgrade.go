// Package externalsecrets rewrites the templates of External Secrets from engine v1,
// which hands bytes to its functions, for engine v2, which hands them text. It
// rewrites only what gives the same Secret, and refuses the rest.
package externalsecrets

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const advice = "The target has only engine v2, so rewrite the template for that and set engineVersion: v2"

// Upgrade rewrites the template block at a path in place.
func Upgrade(template object.Map, at object.Path, c *catalog.Context) error {
	if len(object.List(template, "templateFrom")) > 0 {
		return catalog.ErrorAt(at.Key("templateFrom"), "these templates for engine v1 are in other objects", advice)
	}
	for _, keys := range [][]string{{"data"}, {"metadata", "labels"}, {"metadata", "annotations"}} {
		texts := object.Child(template, keys...)
		for _, name := range slices.Sorted(maps.Keys(texts)) {
			old, _ := texts[name].(string)
			text, err := Rewrite(old)
			path := at.Key(keys...).Key(name)
			if err != nil {
				return catalog.ErrorAt(path, err.Error(), advice)
			}
			if text != old {
				texts[name] = text
				c.Change(path, "rewritten with the functions of engine v2")
			}
		}
	}
	template["engineVersion"] = "v2"
	c.Change(at.Key("engineVersion"), "set to v2, since the target has no engine v1; the templates give the same values")
	return nil
}

// Rewrite translates one template. Its errors never quote it: it may contain a password.
func Rewrite(text string) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	tree := parse.New("template")
	tree.Mode = parse.SkipFuncCheck
	trees := map[string]*parse.Tree{}
	if _, err := tree.Parse(text, "", "", trees); err != nil || len(trees) > 1 {
		return "", errors.New("it is not a plain Go template")
	}
	var out strings.Builder
	for _, node := range tree.Root.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			out.Write(n.Text)
		case *parse.ActionNode:
			result, err := pipeline(n.Pipe)
			if err != nil {
				return "", err
			}
			if result.sort != isText && result.sort != isJSON {
				return "", errors.New("it prints raw bytes, which engine v2 writes in another way")
			}
			out.WriteString("{{ " + result.code + " }}")
		default:
			return "", errors.New("it has a condition or a loop, whose meaning cannot be checked")
		}
	}
	return out.String(), nil
}
