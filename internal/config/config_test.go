package config

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

func TestAMistakeNamesItsKeyAndLine(t *testing.T) {
	for _, c := range []struct{ key, value, want string }{
		{"mode", "dry", `key "mode": "dry" is not one of ["convert" "report" "off"]`},
		{"onloss", "warn", "there is no such key"},
		{"rules.", "x", "there is no such key"},
		{"versionPriority", "a.b=v1\ncronjobs.batch", `line 2: "cronjobs.batch" names no version`},
		{"versionPriority", "a.b=v1 c.d=v2", "on a line of its own"},
		{"versionPriority", "batch/cronjobs=v1", "write it as plural.group"},
		{"exclude", "- cronjobs.batch", `line 1: "-" is not a resource`},
		{"accept", "cronjobs.batch spec.x", "needs three words"},
		{"accept", "cronjobs.batch * spec.x spec.y", "needs three words"},
		{"accept", "* * spec.time*", `line 1: path "spec.time*"`},
		{"accept", "* * spec.ports[name=web]", "by its place"},
	} {
		if _, err := Parse(map[string]string{c.key: c.value}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %q gives %v, want %q", c.key, c.value, err, c.want)
		}
	}
}

func TestVersionListsAreReadAsPeopleTypeThem(t *testing.T) {
	for _, value := range []string{
		"cronjobs.batch=v2,v1", " CronJobs.batch = V2, v1 # why\r\n\r\n", "\ufeffjobs.batch=v3\rcronjobs.batch=v2,v1,",
		"jobs.batch=v3; cronjobs=v2 v1", "*.batch=v2,v1\ncronjobs.batch=v9",
	} {
		list, err := ParseVersionPriority(value)
		if diff := cmp.Diff([]string{"v2", "v1"}, list.For(schema.ParseGroupResource("cronjobs.batch"))); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", value, err, diff)
		}
	}
}

func FuzzVersionPriority(f *testing.F) {
	for _, seed := range []string{"a.b=v2,v1\n#x\n", "=", "a==b", "*=v1;b=,", "a=İ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		list, _ := ParseVersionPriority(value)
		for _, l := range list {
			again, err := ParseVersionPriority(string(l.resource) + "=" + strings.Join(l.versions, ","))
			if err != nil || len(again) != 1 || again[0].resource != l.resource || !cmp.Equal(again[0].versions, l.versions) {
				t.Errorf("%q gives %v, which does not parse back: %v", value, l, err)
			}
		}
	})
}

func TestAcceptCoversAPathAndAllBelowIt(t *testing.T) {
	route := object.Ref{Resource: schema.ParseGroupResource("httproutes.example.com"), Namespace: "shop", Name: "web"}
	for line, want := range map[string]bool{
		"httproutes.example.com shop/web spec.rules[10].retry": true,
		"httproutes shop/* spec.rules[*].retry":                true,
		"*.example.com */web .spec.rules[].retry":              true,
		"* * spec.rules":                 true,
		"* * *":                          true,
		"* * spec.rule":                  false,
		"* * spec.rules[1]":              false,
		"* * spec.rules[10].retry.codes": false,
		"* web *":                        false,
		"* other/* *":                    false,
		"httproutes.other.com * *":       false,
		"* * spec.*":                     true,
		"* * **.retry":                   true,
		"* * *.retry":                    false,
		"* * spec[].retry":               false,
		"* * value-lost":                 true,
		"* s*p/w*b spec":                 true,
		"* shop/web*b spec":              false,
	} {
		accept, err := parseAccept(line)
		if got := accept.accepts(route, loss("spec.rules[10].retry")); err != nil || got != want {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
}

func loss(path string) finding.Finding {
	return finding.Finding{Code: finding.ValueLost, Effect: finding.Lost, Path: object.ParsePath(path)}
}

func TestAcceptTakesOnlyWhatItSays(t *testing.T) {
	for _, c := range []struct {
		accepted, lost string
		want           bool
	}{
		{"spec.rules[].tls", "spec.rules[0].tls", true},
		{"spec.rules[].tls", "spec.rules[0].backends[0].tls", false},
		{"spec.*.tls", "spec.a.b.tls", false},
		{"spec.a", `spec["a.b"]`, false},
		{`spec["a b.c"]`, `spec["a b.c"].d`, true},
		{"spec.labels.a/b", "spec.labels.a/b", true},
		{"spec.$ref", "spec.other", false},
	} {
		accept, err := parseAccept("* * " + c.accepted)
		if got := accept.accepts(object.Ref{Name: "a"}, loss(c.lost)); err != nil || got != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

func TestANoticeIsAcceptedByTwoStarsAndItsCode(t *testing.T) {
	for line, want := range map[string]bool{"* * stray-entries": true, "pods * stray-entries": false, "* a/* stray-entries": false, "* * *": false} {
		c, err := Parse(map[string]string{"accept": line})
		if got := c.Judge().Notices(finding.List{finding.Notice(finding.StrayEntries, finding.Error, "")}); err != nil || got[0].Accepted != want {
			t.Errorf("%q: got %v, %v", line, got[0].Accepted, err)
		}
	}
}

func configMap(name, label string, data map[string]string) corev1.ConfigMap {
	return corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{label: ""}}, Data: data}
}

func TestTheRestoreWinsOverOurConfigMapWhichWinsOverTheOthers(t *testing.T) {
	c, err := Resolve([]corev1.ConfigMap{
		configMap("ours", Action, map[string]string{"mode": "broken", "onLoss": "error", "versionPriority": "a.x=v1", "rules.a": "second"}),
		configMap("packs", RulesLabel, map[string]string{"b.yaml": "first"}),
		configMap(veleroName, "none", map[string]string{veleroKey: "a.x=v2\nbad\nb.x=v3"}),
	}, map[string]string{"velero-skew/mode": "report", "other/mode": "off"})
	if err != nil {
		t.Fatal(err)
	}
	got := []any{c.Mode, c.OnLoss, c.VersionPriority.For(schema.ParseGroupResource("a.x")), c.VersionPriority.For(schema.ParseGroupResource("b.x")), c.Packs, len(c.Warnings)}
	want := []any{ModeReport, OnLossError, []string{"v1"}, []string{"v3"}, []Pack{{"packs/b.yaml", "first"}, {"rules.a", "second"}}, 1}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTwoConfigMapsAreAMistake(t *testing.T) {
	_, err := Resolve([]corev1.ConfigMap{configMap("b", Action, nil), configMap("a", Action, nil)}, nil)
	if err == nil || !strings.Contains(err.Error(), "a, b") {
		t.Errorf("got %v", err)
	}
}

func TestValuesAreReadAsPeopleTypeThem(t *testing.T) {
	c, err := Parse(map[string]string{"values": "\ufeff# a=b\r\na.role = node role # why\r\nb=x#y=z; c = \"p; q # r\\n\" # why\nd='s;t'\ne=\n"})
	if want := (Values{"a.role": "node role", "b": "x#y=z", "c": "p; q # r\n", "d": "s;t", "e": ""}); err != nil || !maps.Equal(c.Values, want) {
		t.Errorf("got %q and %v", c.Values, err)
	}
	for _, text := range []string{"role: node", "=node", "a=b;c", `a="b" c`} {
		if _, err := Parse(map[string]string{"values": text}); err == nil || !strings.Contains(err.Error(), "NAME=TEXT") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestVelerosOwnActionsTakeOneConfigMapEach(t *testing.T) {
	of := func(name, label string) corev1.ConfigMap {
		cm := configMap(name, PluginLabel, map[string]string{"from": name})
		cm.Labels[label] = "RestoreItemAction"
		return cm
	}
	all := []corev1.ConfigMap{of("a", classesLabel), of("b", imagesLabel), of("c", "velero.io/pod-volume-restore")}
	if c, err := Resolve(all, nil); err != nil || c.Warnings != nil || c.StorageClasses["from"] != "a" || c.ImageNames["from"] != "b" {
		t.Errorf("got %+v, %v", c, err)
	}
	if c, err := Resolve(append(all, of("d", classesLabel)), nil); err != nil || c.StorageClasses != nil || !strings.Contains(strings.Join(c.Warnings, ""), "a, d") {
		t.Errorf("with two for classes: got %+v, %v", c, err)
	}
}
