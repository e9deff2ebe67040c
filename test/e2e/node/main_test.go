package node

import (
	"os"
	"testing"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// The source is the last release with PodSecurityPolicies.
const sourceMinor, targetMinor = "1.24", lab.NewestPackaged

func TestMain(m *testing.M) { os.Exit(lab.RunIsolated(m, sourceMinor, targetMinor)) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func kubectl(t *testing.T, n *lab.Node, args ...string) string {
	t.Helper()
	out, err := n.Kubectl(t.Context(), args...)
	must(t, err)
	return out
}
