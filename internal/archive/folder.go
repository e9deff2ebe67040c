package archive

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
)

// ReadDir is like Read, for a backup that was unpacked. A folder that only resembles
// one is ErrNoBackup.
func ReadDir(dir string, opts Options) (*Backup, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		err = checkFolder(dir)
	}
	if err != nil {
		return nil, err
	}
	x := newIndexer(opts)
	return x.finish(walkFolder(dir, func(entry, path string, regular bool) error {
		if !regular {
			return x.addLink(entry, 0)
		}
		return x.addFile(entry, path)
	}))
}

// walkFolder names each file as a tarball would. With its own name in front, the folder may
// also be resources/ itself.
func walkFolder(dir string, visit func(entry, path string, regular bool) error) error {
	return filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		entry, err := filepath.Rel(filepath.Dir(dir), path)
		if err != nil {
			return err
		}
		return visit(filepath.ToSlash(entry), path, file.Type().IsRegular())
	})
}

func (x *indexer) addFile(entry, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return x.add(entry, info.Size(), file)
}

// checkFolder tells a backup from a folder of manifests, which may have a resources/
// or a metadata/version too. A backup has both; one alone counts if nothing lies beside it.
func checkFolder(dir string) error {
	var (
		filed, versioned, json bool
		root                   string
		yaml                   []string
	)
	err := walkFolder(dir, func(entry, path string, regular bool) error {
		loc, isObject := locate(entry)
		switch ext := filepath.Ext(strings.TrimSuffix(strings.ToLower(entry), ".gz")); {
		case isDesktopFile(entry), strings.Contains(entry, "/."), strings.HasSuffix(entry, MarkerFile), strings.HasSuffix(entry, "/velero-backup.json"):
		case isFormatFile(entry):
			versioned = true
		case isObject && (filed || regular && loc.describes(path)):
			filed, root = true, loc.root
		case ext == ".yaml", ext == ".yml":
			yaml = append(yaml, entry)
		default:
			json = json || ext == ".json" || !regular
		}
		return nil
	})
	outside := slices.IndexFunc(yaml, func(entry string) bool {
		return root != "" && !strings.HasPrefix(strings.TrimLeft(entry, "."), root+"/")
	})
	switch {
	case err != nil:
		return err
	case filed && versioned && outside >= 0:
		return fmt.Errorf("it has both a backup, in %q, and manifests, such as %q; name one or the other", root, yaml[outside])
	case filed && versioned, len(yaml) == 0 && (filed || versioned && !json):
		return nil
	default:
		return ErrNoBackup
	}
}

// describes reports whether a file has an object of the resource that it lies under.
func (l location) describes(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, MaxEntrySize))
	obj, err := object.Decode(data)
	kind, resource := object.GVK(obj).GroupKind(), l.ref().Resource
	return err == nil && kind.Group == resource.Group && (kind.Group != "" || object.GuessResource(kind) == resource)
}
