package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestInstallLeavesThePluginAloneInTheFolder(t *testing.T) {
	dir := t.TempDir()
	// An init container runs again whenever its pod restarts.
	for range 2 {
		if err := install([]string{"install", dir}, io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	self, _ := os.ReadFile(os.Args[0])
	copied, _ := os.ReadFile(filepath.Join(dir, "velero-skew"))
	if files, _ := os.ReadDir(dir); len(files) != 1 || len(self) == 0 || !bytes.Equal(self, copied) {
		t.Errorf("the folder holds %v, and the copy has %d of %d bytes", files, len(copied), len(self))
	}
	if err := install([]string{"install", filepath.Join(dir, "absent")}, io.Discard); err == nil || !strings.Contains(err.Error(), "must be a volume") {
		t.Errorf("got %v", err)
	}
}

func TestTheServersOtherFlagsAreIgnored(t *testing.T) {
	got := parseServerFlags(strings.Fields("server -n velero --features=EnableCSI,EnableAPIGroupVersions --disable-informer-cache --uploader-type kopia --kubecontext dr --log-level=debug"))
	want := serverFlags{context: "dr", logLevel: "debug", features: []string{"EnableCSI", "EnableAPIGroupVersions"}}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(want)); diff != "" {
		t.Error(diff)
	}
}
