package cluster

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"
)

// The releases that Embedded knows.
const (
	OldestMinor = 16
	NewestMinor = 37
)

// Both files are written by test/e2e/embed. Each line starts with the minors that
// it holds for, and its columns are separated by tabs.
var (
	// minors, then a Resource as JSON; in the servers' order of groups.
	//go:embed embedded/resources.tsv
	resourcesFile []byte
	// minors, a definition's name, the kind that it describes if any, and its JSON.
	//go:embed embedded/definitions.tsv.gz
	definitionsFile []byte
)

// ParseMinor returns the 30 of "1.30", "v1.30.2" or "v1.30.2-eks-abc".
func ParseMinor(release string) (int, error) {
	v, err := version.ParseGeneric(strings.ToLower(release))
	if err != nil || v.Major() != 1 {
		return 0, fmt.Errorf("%q is not a Kubernetes version: write it like 1.34 or v1.34.3", release)
	}
	return int(v.Minor()), nil
}

// Embedded returns what a server of a Kubernetes release serves with its default
// flags. For some releases it knows the versions alone: see HasFieldData.
func Embedded(release string) (Target, error) {
	minor, err := ParseMinor(release)
	if err != nil {
		return nil, err
	}
	if minor < OldestMinor || minor > NewestMinor {
		return nil, fmt.Errorf("there is no embedded data for Kubernetes 1.%d, only for 1.%d to 1.%d: use the live cluster or a snapshot of it", minor, OldestMinor, NewestMinor)
	}
	var resources []Resource
	for _, row := range rowsOf(resourcesFile, minor) {
		var r Resource
		if err := json.Unmarshal(row, &r); err != nil {
			return nil, fmt.Errorf("the embedded resources are damaged: %w", err)
		}
		resources = append(resources, r)
	}
	return &embedded{fake: fake{newListing(minor, resources, nil)}}, nil
}

// HasFieldData reports whether the embedded data of a minor was taken from a real
// server, and so has schemas and a full table of feature-gated fields.
func HasFieldData(minor int) bool {
	_, err := embeddedDocument(minor)
	return err == nil
}

type embedded struct {
	fake
	document cell[*document]
}

func (e *embedded) Schema(gvk schema.GroupVersionKind) (*Schema, error) {
	if r, _ := e.Kind(gvk.GroupKind()); !r.Serves(gvk.Version) {
		return nil, notServed(gvk)
	}
	doc, err := e.document.get(func() (*document, error) { return embeddedDocument(e.minor) })
	if err != nil {
		return nil, err
	}
	return doc.schema(gvk, e.minor)
}

func embeddedDocument(minor int) (*document, error) {
	zr, err := gzip.NewReader(bytes.NewReader(definitionsFile))
	var data []byte
	if err == nil {
		data, err = io.ReadAll(zr)
	}
	if err != nil {
		return nil, lasting(fmt.Errorf("the embedded schemas are damaged: %w", err))
	}
	doc := &document{Kinds: map[string]string{}, Definitions: map[string]json.RawMessage{}}
	for _, row := range rowsOf(data, minor) {
		name, row, _ := bytes.Cut(row, []byte("\t"))
		kind, raw, _ := bytes.Cut(row, []byte("\t"))
		doc.Definitions[string(name)] = bytes.Clone(raw)
		if len(kind) > 0 {
			doc.Kinds[string(kind)] = string(name)
		}
	}
	if len(doc.Kinds) == 0 {
		return nil, lasting(fmt.Errorf("%w: the embedded data of Kubernetes 1.%d has versions but no field-level data; use the live cluster or a snapshot of it to check fields", ErrNoSchema, minor))
	}
	return doc, nil
}

// rowsOf returns the lines that hold for a minor, without their first column.
func rowsOf(file []byte, minor int) [][]byte {
	var rows [][]byte
	want := strconv.Itoa(minor)
	for line := range bytes.Lines(file) {
		minors, row, _ := bytes.Cut(bytes.TrimSpace(line), []byte("\t"))
		if slices.Contains(strings.Split(string(minors), ","), want) {
			rows = append(rows, row)
		}
	}
	return rows
}
