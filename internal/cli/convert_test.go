package cli

import (
	"encoding/base64"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
)

// filesIn returns the contents of a file, or of every file below a folder.
func filesIn(t *testing.T, root string) entries {
	t.Helper()
	found := entries{}
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[filepath.ToSlash(strings.TrimPrefix(path, root))] = contentOf(t, path)
		}
		return err
	}))
	return found
}

func TestWhatConvertWritesNeedsNoMoreConversionAndIsAlwaysTheSame(t *testing.T) {
	for _, tc := range []struct {
		name, format string
		objects      int
	}{{"copy", "backup", 23}, {"copy.tar.gz", "backup", 23}, {"copy", "manifests", 18}, {"copy.yaml", "manifests", 18}} {
		var outputs []entries
		for range 2 {
			out := filepath.Join(t.TempDir(), "new", tc.name)
			runWith(t, "", "convert", shopTarball, "--target-version", "1.34", "--format", tc.format, "--out", out).want(t, exitFindings, "Wrote")
			if p := planWith(t, "", out); len(p.Items) != tc.objects || p.Summary[judge.Keep] != tc.objects || !judge.Green(finding.Error, p.Findings) {
				t.Errorf("%s as %s: got %v, %v", tc.name, tc.format, p.Summary, p.Notices)
			}
			outputs = append(outputs, filesIn(t, out))
		}
		if !cmp.Equal(outputs[0], outputs[1]) {
			t.Errorf("%s as %s: two runs differ", tc.name, tc.format)
		}
	}
}

func TestConvertNeverWritesOverItsInput(t *testing.T) {
	original := contentOf(t, shopTarball)
	file := saved(t, "shop.tar.gz", original)
	dir := filepath.Dir(file)
	check(t, os.WriteFile(filepath.Join(dir, "velero-backup.json"), []byte(`{"metadata":{"name":"shop"}}`), 0o600))
	for _, paths := range [][2]string{{file, file}, {dir, file}, {dir, dir}, {file, dir}, {file, filepath.Join(dir, "x") + "/../shop.tar.gz"}} {
		runWith(t, "", "convert", paths[0], "--target-version", "1.34", "--out", paths[1]).want(t, exitError, "choose another path")
	}
	if got := filesIn(t, dir); len(got) != 2 || got["/shop.tar.gz"] != original {
		t.Error("the input has changed")
	}
}

func TestNoNameLeadsOutsideTheOutputFolder(t *testing.T) {
	const role = `{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"Role","metadata":{"name":"../../../../../x","namespace":"../../.."}}`
	backup := entries{
		"resources/roles.rbac.authorization.k8s.io/namespaces/a/r.json":              role,
		"resources/roles.rbac.authorization.k8s.io/namespaces/../../../../../y.json": role,
	}
	for _, input := range []string{backup.tar(t), role} {
		root := t.TempDir()
		runWith(t, input, "convert", "-", "--target-version", "1.34", "--format", "manifests", "--out", filepath.Join(root, "a/b/c/d/out"))
		files := filesIn(t, root)
		for name := range files {
			if !strings.HasPrefix(name, "/a/b/c/d/out/") {
				t.Errorf("wrote %s", name)
			}
		}
		if len(files) != 1 {
			t.Errorf("wrote %d files, want 1", len(files))
		}
	}
}

func TestNoOutputHoldsASecretsValues(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte("hunter2"))
	// Each Secret gives a report a reason to speak of it: a loss, a wrong type, a wrong version.
	input := strings.NewReplacer("ENCODED", encoded).Replace(`
{apiVersion: v1, kind: Secret, data: {a: ENCODED}, stringData: {b: hunter2}, stringdata: {c: hunter2}, metadata: {name: lossy,
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"Secret","data":{"a":"ENCODED"}}'}}}
---
{apiVersion: v1, kind: Secret, metadata: {name: mistyped}, data: hunter2, immutable: hunter2}
---
{apiVersion: v1, kind: Secret, metadata: {name: number}, stringData: {pin: 20202020}}
---
{apiVersion: v2, kind: Secret, metadata: {name: future}, data: {a: ENCODED}}
---
{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, metadata: {name: release, labels: {owner: helm, status: deployed}}, data: {release: ENCODED}}
`)
	for _, args := range []string{
		"plan", "plan --details", "plan -o json", "plan -o markdown", "plan -o html", "convert --out -", "convert --failed --out -",
	} {
		e := runWith(t, input, append(strings.Fields(args), "--target-version", "1.34")...).want(t, exitFindings, "lossy")
		for _, secret := range []string{"hunter2", encoded, "20202020"} {
			if strings.Contains(e.stdout+e.stderr, secret) {
				t.Errorf("%s shows %s", args, secret)
			}
		}
	}
	runWith(t, input, "convert", "--out", "-", "--include-secrets", "--target-version", "1.34").want(t, exitFindings, "hunter2")
}

func TestConvertWritesOverNoOtherInputAndNoBackup(t *testing.T) {
	const rules = "{version: v1, resourceModifierRules: [{conditions: {groupResource: none}, mergePatches: [{patchData: '{}'}]}]}"
	convert := func(args ...string) ended {
		return runWith(t, "", append([]string{"convert", "--target-version", "1.34"}, args...)...)
	}
	for flag, text := range map[string]string{"--resource-modifier-configmap": rules, "--resource-policies-configmap": "version: v1"} {
		file := saved(t, "m.yaml", text)
		convert(shopTarball, flag, file, "--out", file).want(t, exitError, "it is the input")
	}
	for _, name := range []string{"other.tar.gz", "other.TGZ"} {
		convert(shopTarball, "--out", saved(t, name, contentOf(t, studioTarball))).want(t, exitError, "it is a backup")
	}
	linked, dir := saved(t, "a.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"), t.TempDir()
	check(t, os.Symlink(linked, filepath.Join(dir, "a.yaml")))
	convert(dir, "--out", linked).want(t, exitError, "it is the input")
	convert(dir, "--out", saved(t, "earlier.yaml", "a: b")).want(t, exitClean, "Wrote 1 object")
}

func TestFailedHasWhatTheChecksFailToo(t *testing.T) {
	const input = `
{apiVersion: v1, kind: Namespace, metadata: {name: strict, labels: {pod-security.kubernetes.io/enforce: restricted}}}
---
{apiVersion: v1, kind: Pod, metadata: {name: root, namespace: strict}, spec: {containers: [{name: a, image: a}]}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: typo, labels: {pod-security.kubernetes.io/enforce: baselin}}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny, namespace: typo}, spec: {podSelector: {}}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: bad, namespace: strict}, spec: {policyTypes: 3}}
`
	for flag, want := range map[string][]string{"--failed": {"bad", "deny", "root", "typo"}, "--failed=false": {"deny", "root", "strict", "typo"}} {
		e := runWith(t, input, "convert", "--target-version", "1.34", "--out", "-", flag).want(t, exitFindings, "Wrote 4 objects")
		var got []string
		for _, item := range planWith(t, e.stdout, "-").Items {
			got = append(got, item.Name)
		}
		if diff := cmp.Diff(want, slices.Sorted(slices.Values(got))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", flag, diff)
		}
	}
}

func TestThePageMasksEnvUnlessDetails(t *testing.T) {
	const input = `{apiVersion: extensions/v1beta1, kind: Deployment, metadata: {name: a}, spec: {template: {metadata: {labels: {a: b}},
  spec: {containers: [{name: a, image: a, env: [{name: PASSWORD, value: hunter2, wrong: 1}]}]}}}}`
	for flag, shown := range map[string]bool{"--details": true, "--details=false": false} {
		e := runWith(t, input, "plan", "--target-version", "1.34", "-o", "html", flag).want(t, exitFindings)
		if strings.Contains(e.stdout, "hunter2") != shown || strings.Contains(e.stdout, "value: (hidden)") == shown {
			t.Errorf("%s: the value is to be shown: %t", flag, shown)
		}
	}
}

func TestARepeatedKeyIsAnErrorWithItsLine(t *testing.T) {
	const configMap = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, labels: {velero-skew/negotiate: RestoreItemAction}}\ndata: {}\ndata: {}\n"
	for _, c := range []struct{ flag, text, want string }{
		{"--config", configMap, "a.yaml:5: a key is repeated"},
		{"--config", "onLoss: refuse\nonLoss: warn\n", "a.yaml:2: a key is repeated"},
		{"--crds", configMap, "a.yaml:5: a key is repeated"},
		{"--rules", configMap, "a.yaml:5: "},
		{"--rules", "apiVersion: velero-skew/v1\nkind: RulePack\nname: a\nname: b\n", "a.yaml:4: "},
		{"--resource-modifier-configmap", configMap, "line 5: "},
		{"--resource-modifier-configmap", "version: v1\nversion: v1\n", "line 2: "},
	} {
		runWith(t, "", "plan", shopTarball, "--target-version", "1.34", c.flag, saved(t, "a.yaml", c.text)).want(t, exitError, c.want)
	}
}

func TestARejectionHasAPathAndAFix(t *testing.T) {
	const input = `{apiVersion: networking.k8s.io/v1beta1, kind: Ingress, metadata: {name: a},
  spec: {rules: [{http: {paths: [{path: api, backend: {serviceName: a, servicePort: 80}}]}}]}}`
	got := planWith(t, input, "-").Items[0].Findings.With(finding.Rejected)
	if len(got) != 1 || got[0].Path.String() != "spec.rules[0].http.paths[0].path" || got[0].Fix != "Correct the path" ||
		got[0].Message != "it does not start with /, which networking.k8s.io/v1 rejects" {
		t.Errorf("got %#v", got)
	}
}
