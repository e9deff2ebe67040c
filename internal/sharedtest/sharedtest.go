// Package sharedtest finds the folder of real backups and CRDs that lies beside the
// repository. It holds other projects' data, which tests read and never copy.
package sharedtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns a path below ../shared, or below $SKEW_SHARED if that is set. Where
// it is absent the test is skipped, except in CI, where the test fails.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	root := os.Getenv("SKEW_SHARED")
	if root == "" {
		_, here, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(here), "..", "..", "..", "shared")
	}
	path := filepath.Join(append([]string{root}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI needs the shared test data: %v", err)
		}
		t.Skipf("needs other projects' test data, which is not in this repository: %v", err)
	}
	return path
}
