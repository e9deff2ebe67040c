package node

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func TestTheMachinesSettingsAndNetworkAreOutOfReach(t *testing.T) {
	lab.NeedIsolation(t)
	mounts, err := os.ReadFile("/proc/self/mounts")
	must(t, err)
	got, want := map[string]string{}, map[string]string{"/proc/sys": "ro", "/proc/sys/net": "rw", "/sys/fs/cgroup": "ro"}
	for line := range strings.Lines(string(mounts)) {
		fields := strings.Fields(line)
		path, kind, options := fields[1], fields[2], fields[3]
		if strings.HasPrefix(kind, "cgroup") {
			want[path] = "ro"
		}
		// The last mount at a path hides the others.
		if want[path] != "" {
			got[path], _, _ = strings.Cut(options, ",")
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("mounts (-want +got):\n%s", diff)
	}

	routes, err := os.ReadFile("/proc/self/net/route")
	must(t, err)
	for line := range strings.Lines(string(routes)) {
		if !strings.HasPrefix(line, "Iface") && !strings.HasPrefix(line, "lab") {
			t.Errorf("a route leads elsewhere than to a node's bridge: %s", line)
		}
	}
}
