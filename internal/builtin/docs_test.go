package builtin_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
	clientscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/velero-skew/velero-skew/internal/catalog"
)

const generatedMark = "<!-- Generated from here on: go test ./internal/builtin -update -->\n"

func TestTheTablesInTheDocsAreCurrent(t *testing.T) {
	const path = "../../docs/conversions.md"
	page, err := os.ReadFile(path)
	must(t, err)
	prose, _, found := strings.Cut(string(page), generatedMark)
	if !found {
		t.Fatalf("%s lacks the line %q", path, generatedMark)
	}
	known := newCatalog()
	holdToFile(t, path, []byte(prose+generatedMark+versionsTable(known)+stepsTable(known)+kindTables(known)))
}

// table joins the rows that differ only in their first cell, a kind.
type table struct {
	rests []string
	kinds map[string][]string
}

func (tb *table) add(kind string, cells ...string) {
	rest := strings.Join(cells, " | ")
	if tb.kinds == nil {
		tb.kinds = map[string][]string{}
	}
	if tb.kinds[rest] == nil {
		tb.rests = append(tb.rests, rest)
	}
	if !slices.Contains(tb.kinds[rest], kind) {
		tb.kinds[rest] = append(tb.kinds[rest], kind)
	}
}

func (tb *table) render(title, intro string, headings ...string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n## %s\n\n%s\n\n| %s |\n|%s\n", title, intro, strings.Join(headings, " | "), strings.Repeat("---|", len(headings)))
	for _, rest := range tb.rests {
		fmt.Fprintf(&b, "| %s | %s |\n", strings.Join(tb.kinds[rest], ", "), rest)
	}
	return b.String()
}

// olderFirst sorts by the number of a version, then by its maturity.
func olderFirst(a, b schema.GroupVersionKind) int {
	rank := func(gvk schema.GroupVersionKind) string {
		if gvk.Group == "extensions" || gvk.Group == "batch" && gvk.Version == "v2alpha1" {
			return ""
		}
		return gvk.Version[:2]
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), version.CompareKubeAwareVersionStrings(a.Version, b.Version))
}

func versionsTable(known *catalog.Catalog) string {
	versions := map[string][]schema.GroupVersionKind{}
	for _, step := range known.Steps() {
		versions[step.From.Kind] = append(versions[step.From.Kind], step.From)
	}
	var tb table
	for _, kind := range slices.Sorted(maps.Keys(versions)) {
		slices.SortFunc(versions[kind], olderFirst)
		var names []string
		var group string
		for _, gvk := range slices.Compact(versions[kind]) {
			name := gvk.Version
			if gvk.Group != group {
				name, group = gvk.GroupVersion().String(), gvk.Group
			}
			names = append(names, "`"+name+"`")
		}
		tb.add(kind, strings.Join(names, ", "))
	}
	return tb.render("Versions", "Each version in a row converts to every other, over several steps where needed.", "Kind", "Versions")
}

func stepsTable(known *catalog.Catalog) string {
	steps := slices.DeleteFunc(known.Steps(), func(step catalog.Step) bool { return step.Apply == nil })
	slices.SortStableFunc(steps, func(a, b catalog.Step) int {
		return cmp.Or(cmp.Compare(a.From.Kind, b.From.Kind), olderFirst(a.From, b.From), olderFirst(a.To, b.To))
	})
	var tb table
	for _, step := range steps {
		from, to := step.From.Version, step.To.Version
		if step.From.Group != step.To.Group {
			from, to = step.From.GroupVersion().String(), step.To.GroupVersion().String()
		}
		tb.add(step.From.Kind, "`"+from+"`", "`"+to+"`", step.Summary)
	}
	return tb.render("Steps", "In every step that is not listed here, only the `apiVersion` changes.", "Kind", "From", "To", "What happens")
}

func kindTables(known *catalog.Catalog) string {
	var fixes, advice table
	var kinds []schema.GroupKind
	for gvk := range clientscheme.Scheme.AllKnownTypes() {
		kinds = append(kinds, gvk.GroupKind())
	}
	for _, step := range known.Steps() {
		kinds = append(kinds, step.From.GroupKind())
	}
	for _, row := range leftTheModule() {
		kinds = append(kinds, schema.FromAPIVersionAndKind(row[1], row[0]).GroupKind())
	}
	slices.SortFunc(kinds, func(a, b schema.GroupKind) int { return cmp.Compare(a.String(), b.String()) })
	for _, kind := range kinds {
		known := known.Kind(kind)
		for _, rule := range known.Rules {
			if rule.Message == "" && rule.Doc != "" {
				fixes.add(kind.Kind, rule.Doc, strings.ReplaceAll("`"+string(rule.Code)+"`", "``", ""))
			}
		}
		if known.Advice != "" {
			advice.add(kind.Kind, known.Advice+".")
		}
	}
	return fixes.render("Repairs", "These apply to the version that is restored, converted or not. A release in the table is the target's. The code [switches a repair off](release-changes.md#switching-repairs-off). The [release changes](release-changes.md) have more.", "Kind", "What happens", "Code") +
		advice.render("Kinds that a target may lack", "Where the target serves no version of the kind, the object fails with this advice.", "Kind", "Advice")
}
