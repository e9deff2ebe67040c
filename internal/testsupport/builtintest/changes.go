package builtintest

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// Change is an example of a release change, from internal/builtin/releases/testdata.
type Change struct {
	Row, Name string
	// Source and Target are minors. A source of 0 is unknown.
	Source, Target int
	Object         object.Map
	// Is says what becomes of the object without repairs: see Verdict.
	Is string
	// Repair maps each path that the repairs change to its new value. It is nil without one.
	Repair object.Map
	// Nodes has the labels of each of the target's nodes.
	Nodes []any
	// Ranges has the target's Service ranges.
	Ranges []any
}

// Changes reads all examples. One with a pod in place of an object is a Deployment with
// that spec. It is given a container unless it has some, with the fields under container.
func Changes(t testing.TB) (all []Change) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(Folders(t)[0], "..", "..", "releases", "testdata", "*.yaml"))
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, item := range object.List(Parse(t, string(data)), "examples") {
			e, _ := item.(object.Map)
			from, _ := e["source"].(int64)
			target, _ := e["target"].(int64)
			row, _, _ := strings.Cut(object.String(e, "name"), " ")
			all = append(all, Change{row, object.String(e, "name"), int(from), int(target), exampleObject(e), object.String(e, "is"), object.Child(e, "repair"), object.List(e, "nodes"), object.List(e, "ranges")})
		}
	}
	if all == nil {
		t.Fatal("found no examples of release changes")
	}
	return all
}

func exampleObject(e object.Map) object.Map {
	obj := object.Child(e, "object")
	if obj == nil {
		labels, container := object.Map{"app": "x"}, object.Map{"name": "app", "image": "app"}
		maps.Copy(container, object.Child(e, "container"))
		template := object.Map{"metadata": object.Map{"labels": labels}, "spec": object.Map{"containers": []any{container}}}
		maps.Copy(object.Child(template, "spec"), object.Child(e, "pod"))
		if e["annotations"] != nil {
			object.Child(template, "metadata")["annotations"] = e["annotations"]
		}
		obj = object.Map{"apiVersion": "apps/v1", "kind": cmp.Or(e["kind"], "Deployment"), "spec": object.Map{"selector": object.Map{"matchLabels": labels}, "template": template}}
		maps.Copy(object.Child(obj, "spec"), object.Child(e, "spec"))
		if e["kind"] == "Pod" {
			obj = template
			obj["apiVersion"], obj["kind"] = "v1", "Pod"
		}
	}
	object.Ensure(obj, "metadata")["name"] = cmp.Or(object.Name(obj), "example")
	return object.Copy(obj)
}

// Decide takes the example onto a target, with the key repairs of the catalog set to a value.
func (e Change) Decide(t testing.TB, known *catalog.Catalog, target cluster.Target, repairs string) *engine.Result {
	t.Helper()
	settings, err := config.Parse(map[string]string{"repairs": repairs})
	if err != nil {
		t.Fatal(err)
	}
	known.Repairs = settings.Repairs
	if e.Nodes != nil {
		target = withNodes{target, e.Nodes}
	}
	if e.Ranges != nil {
		target = withRanges{target, e.Ranges}
	}
	served, _ := target.Kind(object.GVK(e.Object).GroupKind())
	r := engine.New(engine.Options{Catalog: known, Target: target, Source: source.Empty(source.Info{Minor: e.Source})}).
		Decide(engine.Restore(), engine.Item{Ref: object.Ref{Resource: served.GroupResource(), Name: object.Name(e.Object)}, Original: e.Object})
	r.Verdict = r.Conclude()
	// The embedded data of the newest releases has no schemas.
	r.Findings = slices.DeleteFunc(r.Findings, func(f finding.Finding) bool { return f.Code == finding.NotValidated })
	return r
}

type withNodes struct {
	cluster.Target
	labels []any
}

func (w withNodes) Objects(resource schema.GroupResource) (nodes []object.Map, _ error) {
	if resource.Resource != "nodes" {
		return w.Target.Objects(resource)
	}
	for _, labels := range w.labels {
		nodes = append(nodes, object.Map{"metadata": object.Map{"labels": labels}})
	}
	return nodes, nil
}

type withRanges struct {
	cluster.Target
	cidrs []any
}

func (w withRanges) Objects(resource schema.GroupResource) ([]object.Map, error) {
	if resource.Resource != "servicecidrs" {
		return w.Target.Objects(resource)
	}
	return []object.Map{{"spec": object.Map{"cidrs": w.cidrs}}}, nil
}

// Verdict is the first that is true of rejected, template-rejected, lost, error, warning and quiet.
func Verdict(findings finding.List) string {
	switch {
	case findings.Has(finding.Rejected, finding.Refused):
		return "rejected"
	case slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Code == finding.TemplateRejected }):
		return "template-rejected"
	case findings.Has(finding.Lost):
		return "lost"
	case findings.Open(finding.Error):
		return "error"
	case findings.Open(finding.Warning):
		return "warning"
	default:
		return "quiet"
	}
}
