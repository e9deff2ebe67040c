package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const usage = `velero-skew is a Velero plugin: add its image with "velero plugin add".

  velero-skew                copy the plugin to /target, as the init container does
  velero-skew install DIR    copy it to DIR, for "velero server --plugin-dir DIR"
  velero-skew version        print the version
`

func install(args []string, out io.Writer) error {
	dir := "/target"
	switch {
	case len(args) == 0:
	case len(args) == 2 && args[0] == "install":
		dir = args[1]
	case len(args) == 1 && (args[0] == "version" || args[0] == "--version"):
		_, err := fmt.Fprintln(out, version)
		return err
	case args[0] == "help" || args[0] == "--help" || args[0] == "-h":
		_, err := io.WriteString(out, usage)
		return err
	default:
		return fmt.Errorf("unknown arguments %q\n\n%s", args, usage)
	}
	target := filepath.Join(dir, "velero-skew")
	if err := copySelf(target); err != nil {
		return fmt.Errorf("cannot copy the plugin to %s, which must be a volume that this user can write to: %w", dir, err)
	}
	_, err := fmt.Fprintf(out, "copied velero-skew %s to %s\n", version, target)
	return err
}

// copySelf makes the file executable only once it is whole, since Velero runs every
// executable in its folder.
func copySelf(target string) error {
	self, err := os.Executable()
	if err != nil {
		// Without /proc, as in some sandboxes, the entrypoint is an absolute path.
		self = os.Args[0]
	}
	from, err := os.Open(self)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := os.CreateTemp(filepath.Dir(target), ".velero-skew-*")
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	if err = errors.Join(err, to.Close()); err == nil {
		err = os.Rename(to.Name(), target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(to.Name()))
	}
	return os.Chmod(target, 0o755)
}
