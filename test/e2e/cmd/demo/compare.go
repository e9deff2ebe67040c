package main

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// readBackup returns the estate's objects in the versions that the source preferred.
func readBackup(dir string) (lab.Objects, error) {
	file, err := os.Open(filepath.Join(dir, backup+".tar.gz"))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", file.Name(), err)
	}
	held := lab.Objects{}
	for entries := tar.NewReader(unzipped); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return held, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading %s: %w", file.Name(), err)
		}
		if !strings.Contains(header.Name, "-preferredversion/") {
			continue
		}
		obj := &unstructured.Unstructured{}
		data, err := io.ReadAll(entries)
		if err == nil {
			err = obj.UnmarshalJSON(data)
		}
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", header.Name, err)
		}
		// An Ingress is there twice, and the first is the newer spelling.
		if key := lab.Key(obj); obj.GetLabels()[estateLabel] != "" && held[key] == nil {
			held[key] = obj
		}
	}
}

func compare(out io.Writer, held lab.Objects, alone, with outcome) error {
	var text strings.Builder
	text.WriteString("\nOBJECT\tIN THE BACKUP\tVELERO ALONE\tWITH THE PLUGIN\n")
	for _, key := range slices.Sorted(maps.Keys(held)) {
		fmt.Fprintf(&text, "%s\t%s\t%s\t%s\n", key, held[key].GetAPIVersion(), alone.state(key), with.state(key))
	}
	fmt.Fprintf(&text, "\t\t\t\nRestored\t\t%d of %d\t%d of %d\n", len(alone.arrived), len(held), len(with.arrived), len(held))
	fmt.Fprintf(&text, "Errors\t\t%d\t%d\n", len(alone.Errors), len(with.Errors))
	fmt.Fprintf(&text, "\nThe plugin's summary:\n%s\n\nWhat it could not restore:\n%s\n", with.Summary(), strings.Join(with.Errors, "\n"))

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

func (o outcome) state(key string) string {
	if o.arrived[key] == nil {
		return "FAILED"
	}
	return "restored"
}
