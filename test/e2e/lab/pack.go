package lab

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
)

// An image has one layer, with a /tmp for everyone.
type image struct {
	name string
	// files maps a path in the image to the file to put there.
	files  map[string]string
	config imageConfig
}

type imageConfig struct {
	User                 string
	Env, Entrypoint, Cmd []string
}

// pack writes the image as `docker save` would.
func (i image) pack(path string) error {
	files := map[string][]byte{"tmp/": nil}
	for name, from := range i.files {
		data, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if needsLibraries(data) {
			return fmt.Errorf("%s cannot run in an image with no C library: remove it, and build with CGO_ENABLED=0", from)
		}
		files[name] = data
	}
	layer, err := tarOf(files)
	if err != nil {
		return err
	}
	config, err1 := json.Marshal(map[string]any{
		"os": "linux", "architecture": runtime.GOARCH, "config": i.config,
		"rootfs": map[string]any{"type": "layers", "diff_ids": []string{fmt.Sprintf("sha256:%x", sha256.Sum256(layer))}},
	})
	manifest, err2 := json.Marshal([]map[string]any{
		{"Config": "config.json", "RepoTags": []string{i.name}, "Layers": []string{"layer.tar"}},
	})
	archive, err3 := tarOf(map[string][]byte{"layer.tar": layer, "config.json": config, "manifest.json": manifest})
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	return os.WriteFile(path, archive, 0o644)
}

func needsLibraries(file []byte) bool {
	program, err := elf.NewFile(bytes.NewReader(file))
	return err == nil && program.Section(".interp") != nil
}

// tarOf makes a folder of each entry that is nil.
func tarOf(files map[string][]byte) ([]byte, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: name, Mode: 0o755, Size: int64(len(files[name]))}
		if files[name] == nil {
			header.Typeflag, header.Mode = tar.TypeDir, 0o1777
		}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}
