package builtin_test

import (
	"bytes"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/builtin"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

var update = flag.Bool("update", false, "rewrite the expected files and the tables in docs/conversions.md")

func newCatalog() *catalog.Catalog {
	known := catalog.New()
	builtin.Register(known)
	return known
}

func holdToFile(t *testing.T, path string, got []byte) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, got, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s is out of date (-want +got; -update rewrites it):\n%s", path, diff)
	}
}

func TestExamplesGiveTheExpectedObjectsAndNotes(t *testing.T) {
	known := newCatalog()
	for _, folder := range builtintest.Folders(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			var documents [][]byte
			for _, example := range builtintest.Examples(t, folder) {
				var result struct {
					Lost     []loss     `json:"lost,omitempty"`
					Changed  []change   `json:"changed,omitempty"`
					Warnings []string   `json:"warnings,omitempty"`
					Object   object.Map `json:"object,omitempty"`
					Error    string     `json:"error,omitempty"`
				}
				c := example.Context(t, known)
				if obj, err := builtintest.Restore(example.Object, example.To, c); err != nil {
					result.Error = err.Error()
					wantPathAndFix(t, example.Name, err, c.With(finding.Rejected))
				} else {
					result.Object, result.Warnings = obj, c.Warnings()
					for _, f := range c.Lost() {
						result.Lost = append(result.Lost, loss{change{f.Path, f.Message}, f.Code == finding.CriticalLoss})
					}
					for _, f := range c.Changed() {
						result.Changed = append(result.Changed, change{f.Path, f.Message})
					}
				}
				text, err := yaml.Marshal(result)
				if err != nil {
					t.Fatal(err)
				}
				documents = append(documents, append([]byte("# "+example.Name+"\n"), text...))
			}
			holdToFile(t, filepath.Join(folder, "expected.yaml"), bytes.Join(documents, []byte("---\n")))
		})
	}
}

func wantPathAndFix(t *testing.T, name string, err error, rejections finding.List) {
	t.Helper()
	var coded catalog.CodedError
	if !errors.As(err, &coded) && rejections != nil {
		coded.Path, coded.Fix = rejections[0].Path, rejections[0].Fix
	}
	if len(coded.Path) == 0 || coded.Fix == "" {
		t.Errorf("%s: %q lacks a typed path or a fix", name, err)
	}
}

func TestAFixNotesWhatItChangesAndHasNothingToDoASecondTime(t *testing.T) {
	known := newCatalog()
	for _, example := range builtintest.Examples(t, builtintest.Folders(t)...) {
		obj, err := builtintest.Convert(example.Object, example.To, example.Context(t, known))
		if err != nil {
			continue
		}
		for _, mayChange := range []bool{true, false} {
			c := example.Context(t, known)
			c.Original = obj
			repaired := c.Repair(obj, catalog.Always)
			changed, noted := repaired != nil && !cmp.Equal(repaired, obj), c.Has(finding.Changed, finding.Lost)
			if changed != noted || changed && !mayChange {
				t.Errorf("%s: first run: %t, changed: %t, notes: %+v", example.Name, mayChange, changed, c.List)
			}
			if changed {
				obj = repaired
			}
		}
	}
}

func TestMalformedObjectsNeverPanic(t *testing.T) {
	known := newCatalog()
	random := rand.New(rand.NewPCG(1, 2))
	for _, example := range builtintest.Examples(t, builtintest.Folders(t)...) {
		from, c := object.GVK(example.Object), example.Context(t, known)
		for round := range 150 {
			obj, _ := builtintest.Mutate(example.Object, random, 4+round%20).(object.Map)
			if obj == nil {
				obj = object.Map{}
			}
			object.SetGVK(obj, from)
			c.Original, c.List = obj, nil
			func() {
				defer func() {
					if r := recover(); r != nil {
						text, _ := object.Encode(obj)
						t.Fatalf("%s: panic %v on %s", example.Name, r, text)
					}
				}()
				_, _ = builtintest.Fix(obj, c)
				for _, route := range known.Routes(from) {
					_, _ = builtintest.Restore(obj, route.To().GroupVersion().String(), c)
				}
			}()
		}
	}
}

func BenchmarkExamples(b *testing.B) {
	known := newCatalog()
	for _, folder := range builtintest.Folders(b) {
		example := builtintest.Examples(b, folder)[0]
		c := example.Context(b, known)
		b.Run(filepath.Base(folder)+"/two-copies", func(b *testing.B) {
			for b.Loop() {
				object.Copy(object.Copy(example.Object))
			}
		})
		b.Run(filepath.Base(folder)+"/two-copies-and-conversion", func(b *testing.B) {
			for b.Loop() {
				c.List = nil
				_, _ = builtintest.Restore(example.Object, example.To, c)
			}
		})
	}
}

type change struct {
	Path   object.Path `json:"path"`
	Reason string      `json:"reason"`
}

type loss struct {
	change
	Critical bool `json:"critical"`
}
