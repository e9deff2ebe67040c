package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/textfile"
)

// readReferred returns the YAML behind one of Velero's flags that name a ConfigMap. A file
// wins over a ConfigMap of the same name, and contains either the ConfigMap or its one value.
func readReferred(ctx context.Context, conn *connection, arg string) (string, error) {
	file, err := os.Open(arg)
	if errors.Is(err, fs.ErrNotExist) {
		if !couldNameObject(arg) {
			return "", fmt.Errorf("there is no file %q", arg)
		}
		velero, err := conn.velero(ctx)
		if err != nil {
			return "", fmt.Errorf("there is no file %q, and it cannot be looked up as a ConfigMap: %w", arg, err)
		}
		return velero.ConfigMapText(ctx, arg)
	}
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	text, err := textfile.Read(file, manifest.MaxFileSize)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", arg, err)
	}
	if docs, err := manifest.Read(arg, bytes.NewReader(text)); err == nil && slices.ContainsFunc(docs, func(d manifest.Document) bool { return d.Object["kind"] == "ConfigMap" }) {
		configMap, err := configMapOf(docs[0])
		if err != nil {
			return "", err
		}
		if len(docs) != 1 || len(configMap.Data) != 1 {
			return "", fmt.Errorf("%s must hold one ConfigMap with exactly one key, as Velero takes it", arg)
		}
		text = []byte(slices.Collect(maps.Values(configMap.Data))[0])
	}
	if strings.TrimSpace(string(text)) == "" {
		return "", fmt.Errorf("%s is empty", arg)
	}
	return string(text), nil
}
