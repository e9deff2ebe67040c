// Package limits_test holds the real CLI to docs/limits.md, under a cap on memory
// that each of these inputs would break if it were taken at its word.
package limits_test

import (
	"archive/tar"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"

	"github.com/velero-skew/velero-skew/test/harness"
)

const capKiB = 640 << 10

func packed(data []byte) []byte {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write(data)
	_ = w.Close()
	return buf.Bytes()
}

// bomb unpacks to the head and so many times 16 MiB of spaces, as gzip's members add up.
func bomb(head []byte, times int) []byte {
	return append(packed(head), bytes.Repeat(packed(bytes.Repeat([]byte(" "), 16<<20)), times)...)
}

// entry is a tar header that states a size, and the whole tarball if the body has it.
func entry(name string, size int64, body string) []byte {
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	_ = w.WriteHeader(&tar.Header{Name: name, Size: size})
	if _, _ = io.WriteString(w, body); body != "" {
		_ = w.Close()
	}
	return buf.Bytes()
}

func aliases(head string) []byte {
	text := head + "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 12 {
		text += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	return []byte(text)
}

func TestPastALimitComesAClearRefusal(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces ulimit -d on a Go program")
	}
	dir := t.TempDir()
	skew, err := harness.Build(dir, "skew")
	if err != nil {
		t.Fatal(err)
	}
	const (
		pod      = "resources/pods/namespaces/a/b.json"
		manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
		pack     = "apiVersion: velero-skew/v1\nkind: RulePack\nname: mine\n"
	)
	deep := `{"apiVersion":"v1","kind":"Pod","spec":` + strings.Repeat("[", 20<<20)
	release := base64.StdEncoding.EncodeToString([]byte(base64.StdEncoding.EncodeToString(bomb(nil, 44))))
	costly := "lists.range(1000).map(a, lists.range(1000).map(b, lists.range(1000)))"
	for _, c := range []struct {
		name        string
		input, pack []byte
		code        int
		want        string
	}{
		{name: "entry", input: bomb(entry(pod, 1<<30, ""), 64), code: 2, want: "limit of 32 MiB"},
		{name: "total", input: bomb(entry("filler", 17<<30, ""), 64), code: 2, want: "limit of 16 GiB"},
		{name: "nesting", input: packed(entry(pod, int64(len(deep)), deep)), code: 1, want: "limit of 500 levels"},
		{name: "nesting in YAML", input: []byte(manifest + "data: " + strings.Repeat("[", 1<<20)), code: 2, want: "max depth"},
		{name: "aliases", input: aliases(manifest), code: 2, want: "alias"},
		{name: "manifest", input: bomb([]byte(manifest), 64), code: 2, want: "limit of"},
		{name: "Helm release", code: 0, want: "limit of 32 MiB", input: fmt.Appendf(nil,
			`{"apiVersion":"v1","kind":"Secret","type":"helm.sh/release.v1","metadata":{"name":"a","labels":{"status":"deployed"}},"data":{"release":%q}}`, release)},
		{name: "aliases in a pack", input: []byte(manifest), pack: aliases(pack), code: 2, want: "alias"},
		{name: "cost of a rule", input: []byte(manifest), code: 1, want: "cost",
			pack: []byte(pack + "groups: ['']\nfixes: [{kinds: [ConfigMap], do: [{set: data, expr: '" + costly + "'}]}]\n")},
	} {
		t.Run(c.name, func(t *testing.T) {
			args := []string{"-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, capKiB), "sh", skew, "plan", "-", "--target-version", "1.34", "-o", "json"}
			if c.pack != nil {
				path := filepath.Join(dir, "pack.yaml")
				if err := os.WriteFile(path, c.pack, 0o600); err != nil {
					t.Fatal(err)
				}
				args = append(args, "--rules", path)
			}
			cmd := exec.Command("sh", args...)
			// Each thread's stack counts against the cap.
			cmd.Stdin, cmd.Env = bytes.NewReader(c.input), append(os.Environ(), "GOMAXPROCS=2", "GOGC=100")
			out, err := cmd.CombinedOutput()
			if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
				t.Fatal(err)
			}
			if code := cmd.ProcessState.ExitCode(); code != c.code || !bytes.Contains(out, []byte(c.want)) || bytes.Contains(out, []byte("goroutine ")) {
				t.Errorf("exit code %d, want %d and %q in:\n%.600s", code, c.code, c.want, out)
			}
		})
	}
}
