// Package export writes what a plan describes: a backup that Velero restores without
// the plugin, clean manifests, or the objects that cannot arrive. Output appears
// whole or not at all, and only its owner may read it, since it may contain Secrets.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Output is a file or a folder that is built under a temporary name beside its path.
type Output struct {
	path, stage string
	folder      bool

	// mu lets Close be called while the output is written.
	mu     sync.Mutex
	open   []*os.File
	closed bool
}

// NewOutput prepares to write a file or a folder. It refuses to replace any of the
// inputs, a file inside one, a backup, or a folder that is not empty.
func NewOutput(path string, folder bool, inputs []fs.FileInfo) (*Output, error) {
	target, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if err := checkReplaceable(target, folder, inputs); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	// Folders that are missing on the way are made only by Commit.
	parent := filepath.Dir(target)
	for _, err := os.Stat(parent); errors.Is(err, fs.ErrNotExist) && parent != filepath.Dir(parent); _, err = os.Stat(parent) {
		parent = filepath.Dir(parent)
	}
	stage, err := os.MkdirTemp(parent, ".skew-")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	return &Output{path: target, stage: stage, folder: folder}, nil
}

func checkReplaceable(path string, folder bool, inputs []fs.FileInfo) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case within(path, inputs):
		return errors.New("it is the input, or a part of it; choose another path")
	case slices.Contains([]string{".gz", ".tgz", ".tar"}, strings.ToLower(filepath.Ext(path))):
		return errors.New("it is a backup, or may be one; remove it, or choose another path")
	case folder && !info.IsDir():
		return errors.New("it is a file, and this output is a folder; choose another path")
	case !folder && !info.Mode().IsRegular():
		return errors.New("it is not a regular file; choose another path, or - for standard output")
	case folder:
		if entries, err := os.ReadDir(path); err != nil || len(entries) > 0 {
			return errors.Join(errors.New("the folder is not empty; remove it, or choose another path"), err)
		}
	}
	return nil
}

// within compares files rather than names, which links and case would defeat.
func within(path string, inputs []fs.FileInfo) bool {
	if info, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if os.SameFile(info, input) {
				return true
			}
		}
	}
	parent := filepath.Dir(path)
	return parent != path && within(parent, inputs)
}

func (o *Output) staged() string { return filepath.Join(o.stage, "new") }

// Create opens the output, or in a folder the file of that name. Commit closes it.
func (o *Output) Create(name string) (io.Writer, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	file, err := o.create(name)
	if err != nil {
		return nil, err
	}
	o.open = append(o.open, file)
	return file, nil
}

// WriteFile adds a small file to a folder.
func (o *Output) WriteFile(name string, data []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	file, err := o.create(name)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (o *Output) create(name string) (*os.File, error) {
	if o.closed {
		return nil, fs.ErrClosed
	}
	path := o.staged()
	if o.folder {
		local, err := filepath.Localize(name)
		if err != nil {
			return nil, fmt.Errorf("%q is not a name inside the output folder: %w", name, err)
		}
		path = filepath.Join(path, local)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// Commit puts the output in its place.
func (o *Output) Commit() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return fs.ErrClosed
	}
	err := os.MkdirAll(filepath.Dir(o.path), 0o755)
	for _, file := range o.open {
		err = errors.Join(err, file.Sync(), file.Close())
	}
	o.open = nil
	if err == nil && o.folder {
		// Remove takes away only a folder that is still empty.
		err = os.Remove(o.path)
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = os.MkdirAll(o.staged(), 0o700)
		}
	}
	if err == nil {
		err = os.Rename(o.staged(), o.path)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", o.path, err)
	}
	return nil
}

// Close removes all that was not committed.
func (o *Output) Close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closed = true
	for _, file := range o.open {
		_ = file.Close()
	}
	_ = os.RemoveAll(o.stage)
}

const maxNameLength = 200

var windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)`)

// fileNames gives each object a file of its own, also where a file system ignores
// case. It counts the uses of each name.
type fileNames map[string]int

// next returns cluster/<resource>/<name>.yaml or namespaces/<ns>/<resource>/<name>.yaml.
// In that order, kubectl apply -R creates namespaces and CRDs before what needs them.
func (f *fileNames) next(ref object.Ref) string {
	folder := "cluster"
	if ref.Namespace != "" {
		folder = "namespaces/" + segment(ref.Namespace)
	}
	name := folder + "/" + segment(ref.Resource.String()) + "/" + segment(ref.Name)
	if *f == nil {
		*f = fileNames{}
	}
	(*f)[name]++
	if (*f)[name] > 1 {
		name = fmt.Sprintf("%s~%d", name, (*f)[name])
	}
	return name + ".yaml"
}

// segment makes one part of a path that every system takes for a plain name.
func segment(text string) string {
	text = strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' || r == '.' {
			return r
		}
		return '_'
	}, strings.ToLower(text))
	text = text[:min(len(text), maxNameLength)]
	if strings.HasPrefix(text, ".") || windowsDevice.MatchString(text) {
		text = "_" + text
	}
	if strings.HasSuffix(text, ".") {
		text += "_"
	}
	return cmp.Or(text, "_")
}
