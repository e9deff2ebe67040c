package cli

import (
	"encoding/base64"
	"io/fs"
	"os"
	"path/filepath"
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
