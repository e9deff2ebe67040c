package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/harness"
)

// A shape is a backup in which one thing is repeated, and a command that reads it.
type shape struct {
	name string
	// from is the source's release, and output the report's format: 1.34 and json unless set.
	from, output string
	// source and target return the objects for a size. Without a target the plan is onto the embedded 1.34.
	source, target func(n int) []object.Map
	// verify compares the source with a server that has the target's objects.
	verify bool
	// rules is a pack.
	rules string
	// says is in the report, which shows that the command does the work that it is timed for.
	says string
}

// growth shows that ten times the objects cost at most twelve times as much, in each shape.
func (b *bench) growth() error {
	all := slices.DeleteFunc(shapes(), func(s shape) bool { return !b.shapes.MatchString(s.name) })
	if len(all) == 0 {
		return fmt.Errorf("no shape matches %q", b.shapes)
	}
	var errs []error
	for _, s := range all {
		if err := b.grow(s); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return errors.Join(errs...)
}

func (b *bench) grow(s shape) error {
	var commands []command
	for _, n := range []int{b.size, 10 * b.size} {
		dir := filepath.Join(b.dir, fmt.Sprint(s.name, "-", n))
		args, err := s.write(dir, n)
		if err != nil {
			return err
		}
		if s.verify {
			server, kubeconfig := serve(s.target(n))
			defer server.Close()
			args = append(args, "--kubeconfig", filepath.Join(dir, "kubeconfig"))
			if err := os.WriteFile(args[len(args)-1], kubeconfig, 0o600); err != nil {
				return err
			}
		}
		commands = append(commands, command{append([]string{b.skew}, args...), true})
	}
	if out, err := exec.Command(b.skew, commands[0].args[1:]...).CombinedOutput(); !bytes.Contains(out, []byte(s.says)) {
		return errors.Join(err, fmt.Errorf("the report does not say %q: %.1500s", s.says, out))
	}
	f, err := measure(b.rounds, commands...)
	if err != nil {
		return err
	}
	fmt.Printf("%s, N = %d and %d: %.2f and %.2f processor seconds, %.0f and %.0f MiB\n",
		s.name, b.size, 10*b.size, f[0].processor, f[1].processor, f[0].mib, f[1].mib)
	b.atMost("times the processor time", f[1].processor/f[0].processor, 12)
	b.atMost("times the memory", f[1].mib/f[0].mib, 12)
	return nil
}

// write puts the shape's files into a folder, and returns the command's arguments.
func (s shape) write(dir string, n int) ([]string, error) {
	tarball, snapshot, pack := filepath.Join(dir, "backup.tar.gz"), filepath.Join(dir, "target.json"), filepath.Join(dir, "pack.yaml")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	err := harness.WriteTarball(tarball, s.source(n))
	args := []string{"plan", tarball, "--source-version", cmp.Or(s.from, "1.34"), "-o", cmp.Or(s.output, "json")}
	switch {
	case s.verify:
		args[0] = "verify"
	case s.target != nil:
		args, err = append(args, "--target", snapshot), errors.Join(err, writeSnapshot(snapshot, byResource(s.target(n))))
	default:
		args = append(args, "--target-version", "1.34")
	}
	if s.rules != "" {
		args, err = append(args, "--rules", pack), errors.Join(err, os.WriteFile(pack, []byte(s.rules), 0o600))
	}
	return args, err
}

func byResource(objects []object.Map) map[schema.GroupResource][]object.Map {
	all := map[schema.GroupResource][]object.Map{}
	for _, obj := range objects {
		resource := object.GuessResource(object.GVK(obj).GroupKind())
		all[resource] = append(all[resource], obj)
	}
	return all
}
