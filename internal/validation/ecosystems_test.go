package validation_test

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
	"github.com/velero-skew/velero-skew/internal/validation"
)

func sharedObjects(t testing.TB, name string) []object.Map {
	file := must(os.Open(sharedtest.Path(t, "ecosystems", name)))
	defer func() { _ = file.Close() }()
	var r io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		r = must(gzip.NewReader(file))
	}
	var all []object.Map
	for decoder := yaml.NewYAMLToJSONDecoder(r); ; {
		var obj object.Map
		if err := decoder.Decode(&obj); errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if obj != nil {
			all = append(all, must(object.Decode(must(object.Encode(obj)))))
		}
	}
}

type example struct {
	obj    object.Map
	schema *validation.Schema
}

func examples(t testing.TB, addOn, crdRelease, exampleRelease string) []example {
	var crds []*cluster.CRD
	for _, obj := range sharedObjects(t, addOn+"/crds-"+crdRelease+".yaml.gz") {
		if crd, err := cluster.ParseCRD(obj); err == nil {
			crds = append(crds, crd)
		}
	}
	target := cluster.WithCRDs(cluster.NewStatic(34), crds)
	var all []example
	for _, obj := range sharedObjects(t, addOn+"/examples-"+exampleRelease+".yaml") {
		if s, err := target.Schema(object.GVK(obj)); err == nil {
			all = append(all, example{obj, s})
		}
	}
	if len(all) == 0 {
		t.Fatalf("no example of %s has a schema", addOn)
	}
	return all
}

// BenchmarkCustom validates an add-on's examples in turn.
func BenchmarkCustom(b *testing.B) {
	for _, tc := range [][3]string{
		{"gateway-api", "v1.6.1-standard", "v1.3.0"}, {"antrea", "v1.15.2", "v1.12.3"}, {"flux", "v2.2", "v2.2"},
	} {
		all := examples(b, tc[0], tc[1], tc[2])
		b.Run(tc[0], func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				all[i%len(all)].schema.Validate(all[i%len(all)].obj, validation.Source{})
			}
		})
	}
}
