package layout_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLinterSharesNoCacheWithACheckoutElsewhere(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("make is not installed")
	}
	makefile, err := filepath.Abs(filepath.Join(root, "Makefile"))
	if err != nil {
		t.Fatal(err)
	}
	tools := t.TempDir()
	for name, script := range map[string]string{"go": "", "golangci-lint": `echo "$GOLANGCI_LINT_CACHE"`} {
		if err := os.WriteFile(filepath.Join(tools, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())

	// The place within the checkout must differ too, or the cache would follow one that is moved.
	cacheWithin := func(checkout string) string {
		t.Helper()
		checkout, err := filepath.EvalSymlinks(checkout)
		if err != nil {
			t.Fatal(err)
		}
		lint := exec.CommandContext(t.Context(), "make", "--silent", "--no-print-directory", "--file", makefile, "lint")
		lint.Dir = checkout
		output, err := lint.Output()
		if err != nil {
			t.Fatalf("make lint: %v", err)
		}
		within, ok := strings.CutPrefix(strings.TrimSpace(string(output)), checkout)
		if !ok {
			t.Fatalf("the cache %q is outside %s", output, checkout)
		}
		return within
	}
	if first, second := cacheWithin(t.TempDir()), cacheWithin(t.TempDir()); first == second {
		t.Errorf("both checkouts keep the cache in %s", first)
	}
}
