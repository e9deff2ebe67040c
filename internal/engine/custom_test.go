package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// definition returns the CRD of a kind such as "a.io/v1/Widget", with the schema of its spec.
func definition(kind, spec, metadata string) Item {
	parts := strings.Split(kind, "/")
	return item(fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[4]s.%[1]s, %[6]s},
		spec: {group: %[1]s, scope: Cluster, names: {kind: %[3]s, plural: %[4]s}, versions: [{name: %[2]s, served: true, storage: true,
		schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, %[5]s}}}}}]}}`,
		parts[0], parts[1], parts[2], strings.ToLower(parts[2])+"s", spec, metadata))
}

func having(definitions ...Item) cluster.Target {
	var crds []*cluster.CRD
	for _, it := range definitions {
		crds = append(crds, must(cluster.ParseCRD(it.Original)))
	}
	return cluster.WithCRDs(must(cluster.Embedded("1.34")), crds)
}

func hasCode(r *Result, code finding.Code) bool {
	return slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Code == code })
}

func TestACRDThatTheTargetsAddonLeftBehindIsNamedWithItsObjects(t *testing.T) {
	const (
		own      = "dials.acme.io/v1/Widget"
		sized    = "required: [size], properties: {size: {type: object, properties: {cm: {type: integer}}}}"
		resized  = "required: [size], properties: {size: {type: object, properties: {pods: {type: integer}}}}"
		other    = "properties: {url: {type: string}}"
		open     = "x-kubernetes-preserve-unknown-fields: true"
		restored = "labels: {velero.io/restore-name: earlier}, "
		early    = "creationTimestamp: '2026-01-01T00:00:00Z'"
		late     = "creationTimestamp: '2026-01-02T00:00:00Z'"
	)
	gadget, again := definition("dials.acme.io/v1/Gadget", other, early), definition(own, sized, restored+late)
	for name, c := range map[string]struct {
		target  []Item
		updates bool
		want    string
	}{
		"no add-on":                        {},
		"the same release":                 {target: []Item{gadget, definition(own, sized, "")}},
		"others of its group":              {target: []Item{gadget}, want: "other CRDs in dials.acme.io"},
		"a second restore":                 {target: []Item{gadget, again}, want: "other CRDs"},
		"a second restore that updates":    {target: []Item{gadget, again}, updates: true, want: "other CRDs"},
		"only labelled by an update":       {target: []Item{gadget, definition(own, sized, restored+early)}, updates: true},
		"the add-on installed over it":     {target: []Item{gadget, definition(own, sized, restored+"generation: 2")}},
		"others that a restore brought":    {target: []Item{definition("dials.acme.io/v1/Gadget", other, restored)}},
		"another group of its owner":       {target: []Item{definition("pumps.acme.io/v1/Gadget", sized, "")}},
		"moved":                            {target: []Item{definition("dials.dev/v1/Widget", resized, "")}, want: "widgets.dials.dev in the place"},
		"moved, in a second restore":       {target: []Item{definition("dials.dev/v1/Widget", resized, ""), again}, want: "widgets.dials.dev"},
		"moved, with no schema":            {target: []Item{definition("acme.io/v1/Widget", open, "")}, want: "widgets.acme.io"},
		"a related group, another schema":  {target: []Item{definition("acme.io/v1/Widget", other, "")}},
		"a sibling group":                  {target: []Item{definition("pumps.acme.io/v1/Widget", sized, "")}, want: "widgets.pumps.acme.io"},
		"a sibling, alike only on the top": {target: []Item{definition("pumps.acme.io/v1/Widget", resized, "")}},
		"an unrelated group":               {target: []Item{definition("dials.other.io/v1/Widget", sized, "")}},
		"where a rule leads":               {target: []Item{definition("new.io/v1/Widget", other, "")}, want: "widgets.new.io"},
		"where a rule leads, but restored": {target: []Item{definition("new.io/v1/Widget", other, restored)}},
	} {
		var spec velerov1.RestoreSpec
		if c.updates {
			spec.ExistingResourcePolicy = velerov1.PolicyTypeUpdate
		}
		e := New(Options{Catalog: catalogOf(step("dials.acme.io/v1", "new.io/v1", nil)), Target: having(c.target...), Restore: must(velero.New(spec, nil))})
		crd := e.restore(definition(own, sized, ""))
		if crd.Installs != nil {
			e = e.Assuming([]*cluster.CRD{crd.Installs})
		}
		obj := e.restore(widget("dials.acme.io/v1", "{size: {cm: 1}}"))
		for _, r := range []*Result{crd, obj} {
			if hasCode(r, finding.LeftBehind) != (c.want != "") || !strings.Contains(strings.Join(r.Findings.Warnings(), ""), c.want) {
				t.Errorf("%s: %s has %v, want %q", name, r.Ref, r.Findings, c.want)
			}
		}
		if obj.Outcome != judge.Keep || obj.Modified {
			t.Errorf("%s: the object is not restored as Velero would: %+v", name, obj.Verdict)
		}
	}
}

func TestARelabelNamesTheDefaultsThatAreNew(t *testing.T) {
	const both = "size: {type: integer}, mode: {type: string, default: fast}"
	old := definition("a.io/v1/Widget", "properties: {"+both+", hops: {type: integer, default: 2}}", "")
	target := having(definition("a.io/v2/Widget", "properties: {"+both+`, hops: {type: integer, default: 1}, ttl: {type: string, default: 720h},
		tls: {type: object, properties: {verify: {type: boolean, default: true}}},
		ports: {type: array, items: {type: object, properties: {protocol: {type: string, default: TCP}}}}}`, ""))
	for spec, want := range map[string][]string{
		"{size: 1, ports: [{protocol: UDP}, {}]}": {"spec.hops 1", `spec.ports[1].protocol "TCP"`, `spec.ttl "720h"`},
		"{hops: 2, ttl: 1h}":                      nil,
	} {
		var got []string
		for _, f := range New(Options{Catalog: catalog.New(), Target: target, Source: backupOf(old)}).restore(widget("a.io/v1", spec)).Findings {
			if f.Code == finding.NewDefault && f.Severity == finding.Note {
				got = append(got, f.Path.String()+" "+strings.TrimSuffix(strings.Fields(f.Message)[5], ","))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", spec, diff)
		}
	}
}

func TestARelabelThatLeavesNothingOfTheSpecFailsAndNamesTheFields(t *testing.T) {
	const mode = "mode: {type: string, default: fast}"
	e := New(Options{Catalog: catalog.New(), Source: backupOf(definition("a.io/v1/Widget", "properties: {"+mode+"}", "")),
		Target: having(definition("a.io/v2/Widget", "properties: {"+mode+", pod: {type: object, properties: {replicas: {type: integer}}}}", ""))})
	for spec, want := range map[string]string{
		"{size: 1, colour: red}":                 "nothing would be left of its spec: it would lose spec.colour, spec.size",
		"{mode: fast, pod: {size: 1}}":           "nothing would be left of its spec: it would lose spec.pod.size",
		"{pod: {replicas: many, size: 1}, a: b}": "spec.pod.replicas: must be of type integer; and it would lose spec.a, spec.pod.size",
		"{mode: slow, size: 1}":                  "",
		"{pod: {}, size: 1}":                     "",
		"{}":                                     "",
	} {
		r := e.restore(widget("a.io/v1", spec))
		reason := r.Findings.Reason()
		if want == "" && (r.Outcome != judge.Convert || object.GVK(r.Object).Version != "v2") ||
			want != "" && (r.Object != nil || !strings.Contains(reason, want) || strings.Count(reason, "skew convert --failed") != 1) {
			t.Errorf("%s: %s: %s", spec, r.Outcome, reason)
		}
	}
}
