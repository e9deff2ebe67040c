package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
)

// isolatedEnv names the network namespace that RunIsolated made.
const isolatedEnv = "SKEW_LAB_ISOLATED"

// protect runs first in new namespaces, and keeps what follows from changing the machine.
// A remount with bind concerns this namespace's mount alone, not the file system.
const protect = `set -eu
for path in /run /var/cache /var/log /var/lib; do
	mount --no-mtab -t tmpfs -o mode=755 tmpfs "$path"
done
cgroups=$(awk '$3 ~ /^cgroup2?$/ || $2 == "/sys/fs/cgroup" {print $2}' /proc/mounts)
for path in $cgroups; do
	mount -o remount,bind,ro "$path"
done
mount --bind /proc/sys /proc/sys
mount --bind /proc/sys/net /proc/sys/net
mount -o remount,bind,ro /proc/sys
`

// isolate returns a command that runs lines of shell in new mount, PID, IPC and UTS namespaces,
// and in those that the flags of unshare add. Every process and mount in them ends with the
// shell, which stays to reap orphans.
func isolate(ctx context.Context, flags []string, script string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "setpriv", slices.Concat(
		[]string{"--pdeathsig=KILL", "unshare", "--mount", "--pid", "--ipc", "--uts", "--fork", "--kill-child", "--mount-proc"},
		flags, []string{"/bin/sh", "-c", protect + script + "\nexit $?", "sh"}, args)...)
}

// RunIsolated is the TestMain of tests that use NewNode, on the given minors. It gets the programs
// and builds the images, and then runs the test binary again in namespaces with no route out.
func RunIsolated(m *testing.M, minors ...string) int {
	if whyNoNode() != "" || isolated() {
		return m.Run()
	}
	err := rerunIsolated(context.Background(), minors)
	if err != nil {
		fmt.Fprintln(os.Stderr, "running the tests on a real node:", err)
		return 1
	}
	return 0
}

func rerunIsolated(ctx context.Context, minors []string) error {
	programs := []program{etcd()}
	for _, minor := range minors {
		programs = append(programs, apiServer(minor), kubelet(minor), kubectl(minor),
			controller(minor, "kube-controller-manager"), controller(minor, "kube-scheduler"))
	}
	for _, p := range programs {
		if _, err := p.find(ctx); err != nil {
			return err
		}
	}
	tools, err := nodeTools(ctx)
	if err != nil {
		return err
	}
	if err := buildImages(ctx, tools); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("/tmp", "skew-node-") // Short, since it holds sockets.
	if err != nil {
		return err
	}
	cmd := isolate(ctx, []string{"--net"}, fmt.Sprintf(`
export TMPDIR=%s %s="$(readlink /proc/self/ns/net)"
mount -t tmpfs tmpfs "$TMPDIR"
%s ip link set lo up
"$@"`, Quote(scratch), isolatedEnv, Quote(tools.path("busybox"))), os.Args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return errors.Join(cmd.Run(), os.Remove(scratch))
}

// NeedIsolation skips a test without root or Linux, and fails one that RunIsolated did not start.
func NeedIsolation(t testing.TB) {
	t.Helper()
	if why := whyNoNode(); why != "" {
		t.Skip(why)
	}
	if !isolated() {
		t.Fatal("a real node runs only in namespaces of its own: call lab.RunIsolated from TestMain")
	}
}

func isolated() bool {
	namespace, err := os.Readlink("/proc/self/ns/net")
	return err == nil && namespace == os.Getenv(isolatedEnv)
}

// whyNoNode gives the only reasons to skip a test on a real node. Whatever else is missing fails it.
func whyNoNode() string {
	switch {
	case runtime.GOOS != "linux":
		return "a real node needs Linux, and this is " + runtime.GOOS
	case os.Geteuid() != 0:
		return "a real node needs root, to make namespaces and run containers"
	}
	return ""
}
