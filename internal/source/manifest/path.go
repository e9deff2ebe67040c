package manifest

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"
)

// ReadPath reads a file of any name, or every .yaml, .yml and .json file below a
// folder, gzipped or not. In a folder it follows links, and passes over hidden entries
// and files that contain no objects, such as a chart's values. An unreadable file, or a
// subfolder that only kustomize can build, is one document.
func ReadPath(path string) ([]Document, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case isKustomization(info.Name()):
		return nil, needsKustomize(filepath.Dir(path))
	case !info.IsDir():
		return readFile(path, Read)
	}
	w := walker{root: path, seen: map[string]bool{}}
	// A link to a folder above the root would lead round in a circle.
	for dir := resolve(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		w.seen[filepath.Dir(dir)] = true
	}
	err = w.folder(path)
	if err == nil && len(w.docs) == 0 {
		err = fmt.Errorf("%s: %w in .yaml, .yml or .json files", path, ErrNoObjects)
	}
	return w.docs, err
}

func readFile(path string, read func(string, io.Reader) ([]Document, error)) ([]Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return read(path, file)
}

// walker reads each folder below a root once, however many links lead to it.
type walker struct {
	root string
	seen map[string]bool
	docs []Document
}

func (w *walker) folder(dir string) error {
	if w.seen[resolve(dir)] {
		return nil
	}
	w.seen[resolve(dir)] = true
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return isKustomization(e.Name()) && !onlyLists(w.root, dir, e.Name()) }) {
		return needsKustomize(dir)
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		var docs []Document
		switch info, statErr := os.Stat(path); {
		case strings.HasPrefix(name, "."), name == "__MACOSX", name == "Chart.yaml": // A chart has an apiVersion, and is no object.
			continue
		case statErr == nil && info.IsDir():
			err = w.folder(path)
		case isManifest(name) && (statErr != nil || info.Mode().IsRegular()): // Opening a named pipe would wait for ever.
			docs, err = readFile(path, read)
		default:
			continue
		}
		if err != nil {
			w.docs = append(w.docs, Document{Origin: path, Err: err})
		} else if !foreign(docs) {
			w.docs = append(w.docs, docs...)
		}
	}
	return nil
}

// resolve returns the one name of a folder that exists.
func resolve(dir string) string {
	abs, _ := filepath.Abs(dir)
	resolved, _ := filepath.EvalSymlinks(abs)
	return cmp.Or(resolved, dir)
}

func isManifest(name string) bool {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) {
	case ".yaml", ".yml", ".json":
		return true
	default:
		return false
	}
}

func isKustomization(name string) bool {
	return name == "kustomization.yaml" || name == "kustomization.yml" || name == "Kustomization"
}

func needsKustomize(dir string) error {
	word := dir
	if !regexp.MustCompile(`^[\w./][\w./-]*$`).MatchString(dir) {
		word = "DIR" // Each shell would need it quoted in its own way.
	}
	return fmt.Errorf("%s is built by kustomize, so its files are not the objects; run `kubectl kustomize %s | skew plan -`", dir, word)
}

// onlyLists reports whether a kustomization changes nothing, and names only what lies
// below the root. Then the files are the objects.
func onlyLists(root, dir, name string) bool {
	var plain struct {
		APIVersion     string `yaml:"apiVersion"`
		Kind, Metadata any
		Resources      []string
	}
	text, err := os.ReadFile(filepath.Join(dir, name))
	return err == nil && yaml.UnmarshalStrict(text, &plain) == nil && !slices.ContainsFunc(plain.Resources, func(resource string) bool {
		path := filepath.Join(dir, resource)
		below, _ := filepath.Rel(root, path)
		_, err := os.Stat(path)
		return err != nil || !filepath.IsLocal(below)
	})
}
