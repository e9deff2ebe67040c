package node

import (
	"strings"
	"testing"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// A confinement is what a container's first process shows in /proc/1/status.
type confinement struct{ UID, Seccomp, CapBnd, NoNewPrivs string }

// A view is what a container sees of itself.
type view struct {
	Confinement confinement
	// Files has the checksum and the owner of each file that writeFiles left.
	Files []string
}

// Appending nothing to each file shows that the container may still write to it.
const (
	writeFiles = `[ -d /data ] || exit 0
mkdir -p /data/ledger/2024
head -c 300000 /dev/urandom >/data/ledger/2024/entries
(umask 077; hostname >/data/ledger/private)`
	look = `awk '/^(Uid|Seccomp|CapBnd|NoNewPrivs):/ {print $1, $2}' /proc/1/status
[ -d /data/ledger ] || exit 0
for file in $(find /data/ledger -type f | sort); do
	: >>"$file"
	echo "file: $(sha256sum "$file") of $(stat -c %u "$file")"
done`
)

// views looks into the pod of each workload.
func views(t *testing.T, n *lab.Node, workloads lab.Workloads) map[string]view {
	t.Helper()
	all := map[string]view{}
	for key, w := range workloads {
		out, err := n.Shell(t.Context(), &w.Running[0], look)
		must(t, err)
		said := map[string][]string{}
		for line := range strings.Lines(out) {
			name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
			said[name] = append(said[name], value)
		}
		one := func(name string) string { return strings.Join(said[name], " ") }
		all[key] = view{confinement{one("Uid"), one("Seccomp"), one("CapBnd"), one("NoNewPrivs")}, said["file"]}
	}
	return all
}
