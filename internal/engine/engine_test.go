package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/builtin"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/velero"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func item(text string) Item {
	obj := must(manifest.Read("test", strings.NewReader(text)))[0].Object
	plural, _ := meta.UnsafeGuessKindToResource(object.GVK(obj))
	return Item{Ref: object.Ref{Resource: plural.GroupResource(), Namespace: object.Namespace(obj), Name: object.Name(obj)}, Original: obj}
}

func widget(apiVersion, spec string) Item {
	return item("{apiVersion: " + apiVersion + ", kind: Widget, metadata: {name: dial}, spec: " + spec + "}")
}

// backupOf takes each further item of one name as another version of it.
func backupOf(items ...Item) source.Set {
	var buf bytes.Buffer
	w := must(archive.NewWriter(&buf))
	for i, it := range items {
		version, data := object.GVK(it.Original).Version, must(object.Encode(it.Original))
		switch {
		case i == 0 || items[i-1].Ref != it.Ref:
			must(0, w.Add(it.Ref, version, data))
		case it.Ref.Namespace == "":
			must(0, w.AddFile("resources/"+it.Ref.Resource.String()+"/"+version+"/cluster/"+it.Ref.Name+".json", data))
		default:
			must(0, w.AddFile("resources/"+it.Ref.Resource.String()+"/"+version+"/namespaces/"+it.Ref.Key()+".json", data))
		}
	}
	must(0, w.Close())
	backup := must(archive.Read(&buf, archive.Options{}))
	return source.Backup(backup, 0)
}

func (e *Engine) judged(p *Pipeline, it Item) *Result {
	r := e.Decide(p.Recording(), it)
	r.Verdict = r.Conclude()
	return r
}

func (e *Engine) restore(it Item) *Result { return e.judged(Restore(), it) }

func serving(versions ...string) cluster.Target {
	return cluster.NewStatic(34, cluster.Resource{Group: "new.io", Plural: "widgets", Kind: "Widget", Versions: versions})
}

func step(from, to string, apply catalog.Func) catalog.Step {
	return catalog.Step{From: schema.FromAPIVersionAndKind(from, "Widget"), To: schema.FromAPIVersionAndKind(to, "Widget"), Apply: apply}
}

func catalogOf(steps ...catalog.Step) *catalog.Catalog {
	known := catalog.New()
	for _, s := range steps {
		known.AddStep(s)
	}
	return known
}

func losing(paths ...string) catalog.Func {
	return func(_ object.Map, c *catalog.Context) error {
		for _, path := range paths {
			c.Lose(object.ParsePath(path), "gone")
		}
		return nil
	}
}

func TestAConversionGoesToThePreferredVersionThenByLeastLossThenFewestSteps(t *testing.T) {
	refuse := func(object.Map, *catalog.Context) error { return errors.New("refused") }
	for name, c := range map[string]struct {
		steps []catalog.Step
		want  string
	}{
		"preferred, though it loses": {[]catalog.Step{step("new.io/v1", "new.io/v5", losing("a")), step("new.io/v1", "new.io/v4", nil)}, "new.io/v5"},
		"next, if that is refused":   {[]catalog.Step{step("new.io/v1", "new.io/v5", refuse), step("new.io/v1", "new.io/v4", nil)}, "new.io/v4"},
		"least loss":                 {[]catalog.Step{step("new.io/v1", "new.io/v4", losing("a", "b")), step("new.io/v1", "new.io/v2", nil), step("new.io/v2", "new.io/v3", losing("a"))}, "new.io/v3"},
		"fewest steps":               {[]catalog.Step{step("new.io/v1", "new.io/v3", nil), step("new.io/v3", "new.io/v4", nil)}, "new.io/v3"},
	} {
		it := widget("new.io/v1", "{}")
		before := object.Copy(it.Original)
		d := New(Options{Catalog: catalogOf(c.steps...), Target: serving("v5", "v4", "v3")}).restore(it)
		if d.Outcome != judge.Convert || d.To != c.want || *d.Priority != 4 || !cmp.Equal(before, it.Original) {
			t.Errorf("%s: got %+v, from %v", name, d.Verdict, it.Original)
		}
	}
}

func TestACriticalLossIsRefusedUnlessAcceptedAndNoOtherCopyGetsRoundIt(t *testing.T) {
	known := catalogOf(step("new.io/v0", "new.io/v2", nil), step("new.io/v1", "new.io/v2", func(_ object.Map, c *catalog.Context) error {
		c.LoseCritical(object.Keys("spec", "clientCA"), "anyone may connect")
		return nil
	}))
	it := widget("new.io/v1", "{clientCA: x}")
	opts := Options{Catalog: known, Target: serving("v2"), Source: backupOf(it, widget("new.io/v0", "{}"))}
	if d := New(opts).restore(it); d.Outcome != judge.Fail || !strings.Contains(d.Findings.Reason(), "widgets.new.io dial spec.clientCA") || d.Object != nil {
		t.Errorf("got %+v", d)
	}
	opts.Config = must(config.Parse(map[string]string{"accept": "widgets.new.io dial spec.clientCA"}))
	d := New(opts).restore(it)
	if d.Outcome != judge.Convert || d.Findings.Open(finding.Error) || object.String(d.Object, "metadata", "annotations", object.AnnotationLost) != `["spec.clientCA"]` {
		t.Errorf("got %+v", d)
	}
}

func TestAPanicLeavesOneObjectToVeleroAndQuotesNothing(t *testing.T) {
	e := New(Options{Target: serving("v2"), Catalog: catalogOf(step("new.io/v1", "new.io/v2", func(obj object.Map, _ *catalog.Context) error {
		if secret := object.String(obj, "spec", "secret"); secret != "" {
			panic(secret)
		}
		return nil
	}))})
	if d := e.restore(widget("new.io/v1", "{secret: hunter2}")); d.Outcome != judge.Unknown || d.Object == nil || d.Modified || !strings.Contains(d.Findings.Reason(), "a bug") || strings.Contains(d.Findings.Reason(), "hunter2") {
		t.Errorf("got %+v", d.Verdict)
	}
	if d := e.restore(widget("new.io/v1", "{}")); d.Outcome != judge.Convert {
		t.Errorf("the next object: %+v", d.Verdict)
	}
}

func crdOf(versions string) *cluster.CRD {
	return must(cluster.ParseCRD(item(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.new.io},
  spec: {group: new.io, scope: Cluster, names: {plural: widgets, kind: Widget}, ` + versions + `}}`).Original))
}

func version(name string, storage bool, spec string) string {
	return fmt.Sprintf("{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, %s}}}}}", name, storage, spec)
}

func TestAnObjectThatMovesOntoAnothersNameIsSkippedOnlyIfBothMeanTheSame(t *testing.T) {
	crd := crdOf("versions: [" + version("v1", true, "x-kubernetes-preserve-unknown-fields: true, properties: {defaulted: {type: boolean, default: true}}") + "]")
	for spec, want := range map[string]judge.Outcome{
		"{size: 1, from: {app: x}}": judge.Skip, "{size: 2, from: {app: x}}": judge.Fail, "{size: 1, from: {app: x}, tint: red}": judge.Fail,
		"{size: 1}": judge.Fail, "{size: 1, from: {}}": judge.Fail, "{size: 1, from: {app: x}, defaulted: false}": judge.Fail,
	} {
		old := widget("old.io/v1", spec)
		d := New(Options{
			Catalog: catalogOf(step("old.io/v1", "new.io/v1", nil)), Target: cluster.WithCRDs(cluster.NewStatic(34), []*cluster.CRD{crd}),
			Source: backupOf(old, widget("new.io/v1", "{size: 1, from: {app: x}, defaulted: true}")),
		}).restore(old)
		if related := []finding.Related{{Resource: "widgets.new.io", Name: "dial"}}; d.Outcome != want || !cmp.Equal(d.Findings[0].Related, related) {
			t.Errorf("%s: got %+v", spec, d.Verdict)
		}
	}
}

func TestARejectedObjectGoesOnInVelerosOwnVersion(t *testing.T) {
	const tier = "required: [tier], properties: {tier: {type: string}}"
	target := cluster.WithCRDs(cluster.NewStatic(34), []*cluster.CRD{crdOf("versions: [" + version("v1", false, tier) + "," + version("v2", true, tier) + "]")})
	it := widget("new.io/v1", "{}")
	d := New(Options{Catalog: catalogOf(), Target: target, Source: backupOf(it, widget("new.io/v2", "{}"))}).restore(it)
	if d.Outcome != judge.Fail || d.Object == nil || d.Modified || d.Arriving() != nil || !strings.Contains(d.Findings.Reason(), "spec.tier: is required") {
		t.Errorf("got %+v and %v", d.Verdict, d.Object)
	}
}

func TestAFixThatGivesUpLeavesNoHalfOfItsWorkAndTheOthersRun(t *testing.T) {
	setting := func(key string, err error) catalog.Rule {
		rule := catalog.Rewriting(finding.Code(key), "", func(obj object.Map, c *catalog.Context) error {
			object.Ensure(obj, "spec")[key] = true
			c.Change(object.Keys("spec", key), "set")
			return err
		})
		rule.Kinds = []string{"Widget.new.io"}
		return rule
	}
	cause := errors.New("no")
	for _, c := range []struct {
		err      error
		want     judge.Outcome
		handedOn bool
	}{{cause, judge.Fail, true}, {catalog.Blame(cause), judge.Unknown, true}, {catalog.Refuse(cause), judge.Fail, false}} {
		known := catalogOf()
		known.AddRules(setting("a", nil), setting("b", c.err), setting("c", nil))
		d := New(Options{Catalog: known, Target: serving("v1")}).restore(widget("new.io/v1", "{}"))
		if d.Outcome != c.want || len(d.Findings.Changed()) != 2 || c.handedOn != diff.Equal(d.Object["spec"], object.Map{"a": true, "c": true}) {
			t.Errorf("%T: got %+v and %v", c.err, d.Verdict, d.Object)
		}
	}
}

func TestAVersionIsNotSwitchedFromUnderAResourceModifier(t *testing.T) {
	const open = "x-kubernetes-preserve-unknown-fields: true"
	target := cluster.WithCRDs(cluster.NewStatic(34), []*cluster.CRD{crdOf("versions: [" + version("v1", false, open) + "," + version("v2", true, open) + "]")})
	for _, c := range []struct{ path, other, want string }{
		{"/spec/size", "{replicas: 1}", "new.io/v1"}, {"/spec/size", "{size: 1}", "new.io/v2"}, {"/metadata/name", "{replicas: 1}", "new.io/v2"},
	} {
		restore := must(velero.New(velerov1.RestoreSpec{}, nil))
		must(0, restore.UseModifiers(`{version: v1, resourceModifierRules: [{conditions: {groupResource: widgets.new.io}, patches: [{operation: replace, path: `+c.path+`, value: other}]}]}`))
		it := widget("new.io/v1", "{size: 1}")
		if d := New(Options{Catalog: catalogOf(), Target: target, Restore: restore, Source: backupOf(it, widget("new.io/v2", c.other))}).restore(it); d.To != c.want {
			t.Errorf("%+v: got %+v", c, d.Verdict)
		}
	}
}

func TestOnlyAFieldThatIsNewerThanVeleroIsPutBack(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: %s}"
	it := item(fmt.Sprintf(pod, "{nodeName: a, hostname: h, containers: [{name: app, image: i, securityContext: {appArmorProfile: {type: Unconfined}}}]}"))
	it.Edited = item(fmt.Sprintf(pod, "{containers: [{name: helper, image: i}, {name: app, image: i, securityContext: {}}]}")).Original
	mended := item(fmt.Sprintf(pod, "{containers: [{name: helper, image: i}, {name: app, image: i, securityContext: {appArmorProfile: {type: Unconfined}}}]}")).Original
	for types, want := range map[int]object.Map{29: mended, 33: it.Edited} {
		d := New(Options{Catalog: catalogOf(), Target: must(cluster.Embedded("1.34")), Restore: &velero.Restore{Server: velero.Server{TypesMinor: types}}}).restore(it)
		if !cmp.Equal(want, d.Object) || d.Modified != (types == 29) || d.Outcome != judge.Keep {
			t.Errorf("with the types of 1.%d: got %+v and %v", types, d.Verdict, d.Object)
		}
	}
}

func TestAResultHoldsTheDerivedObjectsAndSaysWhatItUses(t *testing.T) {
	known := catalogOf(step("new.io/v0", "new.io/v1", func(obj object.Map, c *catalog.Context) error {
		c.Derived = append(c.Derived, catalog.Derived{Object: object.Map{"apiVersion": "v1", "kind": "ConfigMap", "metadata": object.Map{"name": "more"}, "data": object.Get(obj, "spec", "data")}})
		return nil
	}))
	builtin.Register(known)
	known.Describe(schema.GroupKind{Group: "new.io", Kind: "Widget"}).PodTemplates = []pattern.Pattern{pattern.MustParse("spec.pod")}
	e := New(Options{Catalog: known, Target: cluster.WithCRDs(must(cluster.Embedded("1.34")), []*cluster.CRD{crdOf("versions: [" + version("v1", true, "x-kubernetes-preserve-unknown-fields: true") + "]")})})
	d := e.restore(widget("new.io/v0", "{data: {a: b}, pod: {spec: {volumes: [{secret: {secretName: tls, optional: true}}]}}}"))
	if uses := known.Uses(d.Object, known.Templates(d.Object)); len(d.Derived) != 1 || d.Derived[0].Ref.String() != "configmaps more" || len(uses) != 1 || uses[0].String() != "secrets tls" || !uses[0].Optional {
		t.Errorf("got %+v, and it uses %+v", d.Derived, uses)
	}
	if d := e.restore(widget("new.io/v0", "{data: {a: 1}}")); d.Object != nil || d.Derived != nil || !strings.Contains(d.Findings.Reason(), "also becomes the ConfigMap more") {
		t.Errorf("with a derived object that is rejected: %+v", d.Verdict)
	}
}

func TestOurAnnotationsStayWithinTheServersLimit(t *testing.T) {
	var paths []string
	for i := range 20_000 {
		paths = append(paths, fmt.Sprintf("spec.rules[%d].retry", i))
	}
	for _, taken := range []int{0, validation.TotalAnnotationSizeLimitB - 200} {
		it := widget("new.io/v1", "{}")
		object.Ensure(it.Original, "metadata", "annotations")["theirs"] = strings.Repeat("x", taken)
		d := New(Options{Catalog: catalogOf(step("new.io/v1", "new.io/v2", losing(paths...))), Target: serving("v2")}).restore(it)
		annotations := map[string]string{}
		for key, value := range object.Child(d.Object, "metadata", "annotations") {
			annotations[key], _ = value.(string)
		}
		var lost []string
		must(0, json.Unmarshal([]byte(annotations[object.AnnotationLost]), &lost))
		last := fmt.Sprintf("(and %d more)", len(paths)-len(lost)+1)
		if err := validation.ValidateAnnotationsSize(annotations); err != nil || lost[len(lost)-1] != last || len(d.Findings.Lost()) != len(paths) {
			t.Errorf("with %d bytes taken: %v, and the list ends in %q", taken, err, lost[len(lost)-1])
		}
	}
}

func TestAKindThatRulesKnowIsRelabelledOnlyIfItLosesNothing(t *testing.T) {
	crd := must(cluster.ParseCRD(item(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.new.io},
  spec: {group: new.io, scope: Cluster, names: {plural: widgets, kind: Widget}, versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}}]}}`).Original))
	oneWay := catalogOf(step("new.io/v1", "new.io/v2", nil))
	for _, c := range []struct {
		known *catalog.Catalog
		spec  string
		want  judge.Outcome
	}{{catalogOf(), "{size: 1, replicas: 1}", judge.Convert}, {oneWay, "{size: 1, replicas: 1}", judge.Fail}, {oneWay, "{size: 1}", judge.Convert}} {
		d := New(Options{Catalog: c.known, Target: cluster.WithCRDs(cluster.NewStatic(34), []*cluster.CRD{crd})}).restore(widget("new.io/v2", c.spec))
		if d.Outcome != c.want {
			t.Errorf("%s: got %+v, want %s", c.spec, d.Verdict, c.want)
		}
	}
}

func TestAnUpgradeNamesWhatTheNextWriteWouldPruneThoughARuleCouldSaveIt(t *testing.T) {
	crd := must(cluster.ParseCRD(item(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.new.io},
  spec: {group: new.io, scope: Cluster, names: {plural: widgets, kind: Widget}, versions: [
    {name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}},
    {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object}}}}}]}}`).Original))
	opts := Options{Target: cluster.WithCRDs(cluster.NewStatic(34), []*cluster.CRD{crd}), Catalog: catalogOf(step("new.io/v1", "new.io/v2", func(obj object.Map, _ *catalog.Context) error {
		delete(obj, "spec")
		return nil
	}))}
	if d := New(opts).restore(widget("new.io/v1", "{size: 1}")); d.Outcome != judge.Convert || len(d.Findings.Lost()) > 0 {
		t.Errorf("in a restore: %+v", d.Verdict)
	}
	if d := New(opts).judged(Upgrade(), widget("new.io/v1", "{size: 1}")); d.Outcome != judge.Keep || len(d.Findings.Lost()) != 1 || d.Findings.Lost()[0].Path.String() != "spec.size" {
		t.Errorf("in an upgrade: %+v", d.Verdict)
	}
}
