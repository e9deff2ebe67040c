// Package sharedtest finds the folder of real backups and CRDs that lies beside the
// repository. It has other projects' data, which tests read and never copy.
package sharedtest

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func repository() string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", "..")
}

// Path returns a path below ../shared, and skips the test where that is absent. If
// $SKEW_SHARED names the folder, the test fails instead.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	named := os.Getenv("SKEW_SHARED")
	path := filepath.Join(cmp.Or(named, filepath.Join(repository(), "..", "shared")), filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		if named != "" {
			t.Fatalf("SKEW_SHARED lacks test data: %v", err)
		}
		t.Skipf("needs other projects' data, which is not in this repository: ../shared/%s", elem[0])
	}
	return path
}

// Backup returns the folder of a backup: the repository's own, if it has that one.
func Backup(t testing.TB, name string) string {
	t.Helper()
	own := filepath.Join(repository(), "examples", "backups", name)
	if _, err := os.Stat(own); err == nil {
		return own
	}
	return Path(t, "backups", name)
}
