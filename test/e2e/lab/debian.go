package lab

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// unpacked is a folder with the files of Debian packages. Nothing is installed, so no service starts.
type unpacked string

// unpackScript also takes the dependencies that the machine lacks. It has package lists of its
// own, since the machine's may be stale or absent.
const unpackScript = `set -eu
get() {
	apt-get -qq -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o Dir::Log="$PWD" -o APT::Sandbox::User=root "$@"
}
mkdir -p lists/partial cache/archives/partial
get update
get install --simulate --no-install-recommends "$@" >missing
get download $({ printf '%s\n' "$@"; awk '$1 == "Inst" {print $2}' missing; } | sort -u)
for package in *.deb; do dpkg -x "$package" root; done
`

func nodeTools(ctx context.Context) (unpacked, error) {
	return unpack(ctx, "containerd", "runc", "containernetworking-plugins", "busybox-static")
}

// unpack returns the packages' folder in the cache, and downloads them if need be.
func unpack(ctx context.Context, packages ...string) (unpacked, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, strings.Join(packages, "+"))
	if exists(dir) {
		return unpacked(dir), nil
	}
	unlock, err := lock(filepath.Join(cache, "install.lock"))
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(dir) {
		return unpacked(dir), nil
	}
	scratch, err := os.MkdirTemp(cache, "install-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	cmd := exec.CommandContext(ctx, "/bin/sh", append([]string{"-c", unpackScript, "sh"}, packages...)...)
	cmd.Dir = scratch
	if _, err := output(cmd); err != nil {
		return "", fmt.Errorf("getting Debian's packages: %w\nwithout apt-get, unpack them into %s", err, dir)
	}
	return unpacked(dir), os.Rename(filepath.Join(scratch, "root"), dir)
}

// path returns a program's path, which differs between releases of Debian.
func (u unpacked) path(program string) string {
	for _, dir := range []string{"bin", "usr/sbin"} {
		if path := filepath.Join(string(u), dir, program); exists(path) {
			return path
		}
	}
	return filepath.Join(string(u), "usr/bin", program)
}

// use returns lines of shell for isolate, after which the programs and their libraries are found.
// LD_LIBRARY_PATH would not do: buildah runs itself again with no environment.
func (u unpacked) use() string {
	return fmt.Sprintf(`export PATH=%[1]s/usr/bin:%[1]s/usr/sbin:"$PATH"
/sbin/ldconfig -X -C /run/ld.so.cache %[1]s/lib/*-linux-gnu %[1]s/usr/lib/*-linux-gnu
mount --bind /run/ld.so.cache /etc/ld.so.cache
`, Quote(string(u)))
}
