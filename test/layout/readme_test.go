package layout_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/cli"
)

func TestTheReadmeShowsThePlansRealOutput(t *testing.T) {
	t.Chdir(root)
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(readme), "```console\n$ go run ./cmd/skew ")
	block, _, _ = strings.Cut(block, "```")
	args, want, _ := strings.Cut(block, "\n")
	var got bytes.Buffer
	command := cli.NewCommand("test")
	command.SetArgs(strings.Fields(args))
	command.SetOut(&got)
	if code := cli.Run(t.Context(), command); code != 1 {
		t.Errorf("skew %s exits with %d, want 1", args, code)
	}
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-README +real):\n%s", diff)
	}
}
