// Package embedded contains what real API servers of each Kubernetes release serve, and
// what they do with fields. test/e2e/embed writes its files.
package embedded

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"slices"
	"strconv"
	"strings"
)

// The releases that it knows.
const (
	OldestMinor = 16
	NewestMinor = 37
)

// Each line of a table starts with the minors that it applies to, and a tab.
var (
	//go:embed resources.tsv
	resources []byte
	//go:embed definitions.tsv.gz
	definitions []byte
	//go:embed facts.json
	facts []byte
)

// Resources returns the JSON of each resource of a minor, in the servers' order of groups.
func Resources(minor int) [][]byte { return rowsOf(resources, minor) }

// Definitions returns a row for each OpenAPI definition of a minor: its name, the kind
// that it describes if any, and its JSON, with tabs between. Some minors have none.
func Definitions(minor int) ([][]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(definitions))
	if err != nil {
		return nil, err
	}
	table, err := io.ReadAll(unzipped)
	return rowsOf(table, minor), err
}

// Facts returns a JSON list of schema.Fact.
func Facts() []byte { return facts }

func rowsOf(table []byte, minor int) [][]byte {
	var rows [][]byte
	want := strconv.Itoa(minor)
	for line := range bytes.Lines(table) {
		minors, row, _ := bytes.Cut(bytes.TrimSpace(line), []byte("\t"))
		if slices.Contains(strings.Split(string(minors), ","), want) {
			rows = append(rows, bytes.Clone(row))
		}
	}
	return rows
}
