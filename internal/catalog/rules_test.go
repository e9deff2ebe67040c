package catalog_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
)

const widget = "Widget.example.com"

func decode(t *testing.T, text string) object.Map {
	t.Helper()
	obj, err := object.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

func newWidget(t *testing.T, spec string) object.Map {
	return decode(t, `{"apiVersion": "example.com/v1", "kind": "Widget", "spec": `+spec+`}`)
}

// colour is for a field that targets from 1.30 on spell in another way.
func colour(kinds ...string) catalog.Rule {
	return catalog.Rule{
		Code: "colour", Since: 30, Kinds: kinds, Paths: []string{"spec.color"}, Message: "it is ignored", Fix: "Write gray", Repaired: "written as gray",
		When:   func(s *catalog.Site) bool { return s.Text() == "grey" },
		Repair: func(s *catalog.Site) bool { return s.Set("gray") },
	}
}

func setting(key string, err error) catalog.Rule {
	rule := catalog.Rewriting(finding.Code(key), "", func(obj object.Map, c *catalog.Context) error {
		if object.Get(obj, "spec", key) == nil {
			object.Ensure(obj, "spec")[key] = true
			c.Change(object.Keys("spec", key), "set")
		}
		return err
	})
	rule.Kinds = []string{widget}
	return rule
}

// restoring returns a context for the restore of an object from 1.21 onto 1.34.
func restoring(t *testing.T, obj object.Map, repairs string, rules ...catalog.Rule) *catalog.Context {
	t.Helper()
	settings, err := config.Parse(map[string]string{"repairs": repairs})
	if err != nil {
		t.Fatal(err)
	}
	known := catalog.New()
	known.Repairs = settings.Repairs
	known.AddRules(rules...)
	return &catalog.Context{Job: catalog.Restore, Catalog: known, Target: cluster.NewStatic(34), SourceMinor: 21, Original: obj}
}

// run repairs and then checks, as the engine does, and returns the spec and the findings.
func run(c *catalog.Context, obj object.Map, permit catalog.Permit) (spec, findings string) {
	if repaired := c.Repair(obj, permit); repaired != nil {
		obj = repaired
	}
	c.Check(obj, func(*catalog.Rule, *finding.Finding) bool { return true })
	var told []string
	for _, f := range c.List {
		told = append(told, fmt.Sprint(f.Severity, " ", f.Code))
	}
	text, _ := object.Encode(obj["spec"])
	return string(text), strings.Join(told, ", ")
}

func TestARuleRepairsOrReportsByTheReleasesAndTheJob(t *testing.T) {
	const grey, gray = `{"color":"grey"}`, `{"color":"gray"}`
	for name, tt := range map[string]struct {
		repairs        string
		edit           func(*catalog.Context)
		spec, findings string
	}{
		"across its limit":          {"", func(*catalog.Context) {}, gray, "note colour"},
		"short of it":               {"", func(c *catalog.Context) { c.Target = cluster.NewStatic(29) }, grey, ""},
		"it was dead on the source": {"", func(c *catalog.Context) { c.SourceMinor = 30 }, grey, ""},
		"from an unknown release":   {"", func(c *catalog.Context) { c.SourceMinor = 0 }, grey, "warning colour"},
		"in an upgrade":             {"", func(c *catalog.Context) { c.Job = catalog.Upgrade }, grey, "warning colour"},
		"in a record of a manifest": {"", func(c *catalog.Context) { c.Job = catalog.Record }, grey, "warning colour"},
		"switched off":              {"-colour", func(*catalog.Context) {}, grey, "warning colour"},
		"with another switched off": {"-size", func(*catalog.Context) {}, gray, "note colour"},
	} {
		obj := newWidget(t, grey)
		c := restoring(t, obj, tt.repairs, colour(widget))
		tt.edit(c)
		if spec, findings := run(c, obj, catalog.Always); spec != tt.spec || findings != tt.findings || object.Get(obj, "spec", "color") != "grey" {
			t.Errorf("%s: got %s and %q, from %v", name, spec, findings, obj)
		}
	}
}

func TestARuleForPodTemplatesReachesEveryKindThatHasOneAndItsRevisions(t *testing.T) {
	const template = `{"$patch": "replace", "spec": {"color": "grey"}}`
	revision := func(owner string) object.Map {
		return decode(t, `{"apiVersion": "apps/v1", "kind": "ControllerRevision", "data": {"spec": {"template": `+template+`}},
			"metadata": {"ownerReferences": [{"apiVersion": "example.com/v1", "kind": "`+owner+`", "controller": true}]}}`)
	}
	for name, tt := range map[string]struct {
		obj  object.Map
		want string
	}{
		"a workload":              {newWidget(t, `{"pods": [`+template+`, `+template+`], "color": "grey"}`), "note colour, note colour"},
		"its revision":            {revision("Widget"), "note colour"},
		"another kind's revision": {revision("Machine"), ""},
	} {
		c := restoring(t, tt.obj, "", colour())
		c.Catalog.Describe(schema.ParseGroupKind(widget)).PodTemplates = []pattern.Pattern{pattern.MustParse("spec.pods[]")}
		if _, findings := run(c, tt.obj, catalog.Always); findings != tt.want {
			t.Errorf("%s: got %q, want %q", name, findings, tt.want)
		}
	}
}

func TestARepairThatIsHeldBackSaysWhy(t *testing.T) {
	obj := newWidget(t, `{"color": "grey"}`)
	c := restoring(t, obj, "", colour(widget), setting("size", nil))
	c.Held = map[string]string{"colour": "of one thing", "size": "of another"}
	spec, findings := run(c, obj, func(catalog.Unit) bool { return false })
	if spec != `{"color":"grey"}` || findings != "warning colour, warning repair-held-back" ||
		!strings.HasSuffix(c.List[0].Fix, "because of one thing") || !strings.Contains(c.List[1].Message, "because of another") {
		t.Errorf("got %s and %v", spec, c.List)
	}
}

func TestOffLeavesOnlyTheRepairsThatCompleteAConversion(t *testing.T) {
	completing := setting("size", nil)
	completing.Completes = true
	for _, tt := range []struct{ repairs, from, spec, findings string }{
		{"off", "example.com/v1", `{}`, "warning repair-held-back"},
		{"off", "example.com/v0", `{"size":true}`, "note value-changed"},
		{"-size", "example.com/v0", `{}`, "warning repair-held-back"},
	} {
		c := restoring(t, object.Map{"apiVersion": tt.from, "kind": "Widget"}, tt.repairs, completing)
		if spec, findings := run(c, newWidget(t, `{}`), catalog.Always); spec != tt.spec || findings != tt.findings {
			t.Errorf("%+v: got %s and %q", tt, spec, findings)
		}
	}
	sound := newWidget(t, `{"size": 1}`)
	if _, findings := run(restoring(t, sound, "off", completing), sound, catalog.Always); findings != "" {
		t.Errorf("an object that needs no repair has %q", findings)
	}
}

func TestARuleThatGivesUpLeavesNoHalfOfItsWork(t *testing.T) {
	cause := errors.New("no")
	for effect, err := range map[finding.Effect]error{finding.Rejected: cause, finding.Refused: catalog.Refuse(cause), finding.Undecided: catalog.Blame(cause)} {
		for repairs, want := range map[string]string{"": `{"a":true,"c":true}`, "off": `{}`} {
			obj := newWidget(t, `{}`)
			c := restoring(t, obj, repairs, setting("a", nil), setting("b", err), setting("c", nil))
			if spec, _ := run(c, obj, catalog.Always); spec != want || len(c.With(effect)) != 1 {
				t.Errorf("%s with repairs %q: got %s and %v", effect, repairs, spec, c.List)
			}
		}
	}
}

func TestARecordIsCarriedOverWithTheUsersValuesAndTellsNothing(t *testing.T) {
	old := decode(t, `{"apiVersion": "example.com/v0", "kind": "Widget", "spec": {"color": "grey"}}`)
	c, v1 := restoring(t, nil, "", colour(widget), setting("size", nil)), schema.FromAPIVersionAndKind("example.com/v1", "Widget")
	c.Values = map[string]string{"role": "worker"}
	if got := c.Carry(catalog.Record, old, v1); got != nil {
		t.Errorf("without a route it becomes %v", got)
	}
	c.Catalog.AddStep(catalog.Step{From: object.GVK(old), To: v1, Apply: func(obj object.Map, c *catalog.Context) error {
		object.Child(obj, "spec")["role"] = c.Values["role"]
		return nil
	}})
	want := newWidget(t, `{"color": "grey", "role": "worker", "size": true}`)
	if diff := cmp.Diff(want, c.Carry(catalog.Record, old, v1)); diff != "" || c.List != nil {
		t.Errorf("it tells %v (-want +got):\n%s", c.List, diff)
	}
}

func TestARouteIsTheShortestAndTheLatestStepWins(t *testing.T) {
	known := catalog.New()
	version := func(name string) schema.GroupVersionKind {
		return schema.FromAPIVersionAndKind("example.com/"+name, "Widget")
	}
	for _, step := range [][3]string{{"v0", "v1", "first"}, {"v1", "v2", "second"}, {"v2", "v3", "third"}, {"v1", "v3", "short"}, {"v0", "v1", "again"}} {
		known.AddStep(catalog.Step{From: version(step[0]), To: version(step[1]), Summary: step[2]})
	}
	if route := known.Route(version("v0"), version("v3")); len(route) != 2 || route[0].Summary != "again" || route[1].Summary != "short" {
		t.Errorf("got %+v", route)
	}
	if route := known.Route(version("v3"), version("v0")); route != nil {
		t.Errorf("a step leads back: %+v", route)
	}
}
