package verify

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"

	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/export"
	"github.com/velero-skew/velero-skew/internal/judge"
)

func refuseFilters(t *testing.T, s site) {
	for flags, spec := range map[string]velerov1.RestoreSpec{
		"--include-resources nodes":                           {IncludedResources: []string{"nodes"}},
		"--include-namespaces *,shop":                         {IncludedNamespaces: []string{"*", "shop"}},
		"--exclude-resources *":                               {ExcludedResources: []string{"*"}},
		"--include-namespaces shop --exclude-namespaces shop": {IncludedNamespaces: []string{"shop"}, ExcludedNamespaces: []string{"shop"}},
	} {
		spec.BackupName = s.backup
		if _, err := s.Restore(t.Context(), spec, nil); err == nil || !strings.Contains(err.Error(), "FailedValidation") {
			t.Errorf("%s: Velero says %v", flags, err)
		}
		if code, out := s.skew(t, append([]string{"plan", s.backup}, strings.Fields(flags)...)...); code != 2 || !strings.Contains(out, "Velero would refuse") {
			t.Errorf("%s: the plan exited with %d: %s", flags, code, out)
		}
	}
}

func cureLongName(t *testing.T, s site) {
	name, dir := strings.Repeat("n", archive.MaxNameLength+1), t.TempDir()
	var tarball bytes.Buffer
	w, err := archive.NewWriter(&tarball)
	must(t, err)
	must(t, w.AddFile("resources/configmaps/namespaces/long/"+name+".json",
		[]byte(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"namespace":"long","name":"`+name+`"}}`)))
	must(t, w.Close())
	record, err := export.Record("long", nil, 1)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "long.tar.gz"), tarball.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "velero-backup.json"), record, 0o600))
	if code, out := s.skew(t, "plan", dir); code != 1 || !strings.Contains(out, "name-too-long") {
		t.Errorf("the plan exited with %d: %s", code, out)
	}
	if result, err := s.RestoreDir(t.Context(), dir); err == nil && len(result.Errors) == 0 {
		t.Error("Velero has unpacked the long name")
	}

	cured := filepath.Join(t.TempDir(), "cured")
	if code, out := s.skew(t, "convert", dir, "--out", cured); code != 0 {
		t.Fatalf("convert exited with %d: %s", code, out)
	}
	result, err := s.RestoreDir(t.Context(), cured)
	must(t, err)
	if got := s.report(t, "verify", result.Restore.Name); find(t, got, "ConfigMap long/"+name).State != judge.Same {
		t.Errorf("got %q", attention(got))
	}
}
