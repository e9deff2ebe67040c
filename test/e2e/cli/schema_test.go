package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func TestAPlanAgreesWithTheServerOnAnOddSchema(t *testing.T) {
	t.Parallel()
	const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lamps.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: lamps, kind: Lamp}
  versions:
  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
      spec: {type: object, properties: {}},
      huge: {type: integer, format: int64, maximum: 9223372036854775807},
      low: {type: integer, minimum: -9223372036854775808}}}}}
`
	c, file := lab.NewCluster(t, "1.34"), filepath.Join(t.TempDir(), "in.yaml")
	must(t, os.WriteFile(file, []byte(crd), 0o600))
	if got := planOf(t, c.Kubeconfig, file, "--server-dry-run").Items[0].Findings; got.Lost() != nil {
		t.Errorf("an empty map is called lost: %v", got)
	}
	parsed, err := lab.ParseManifests([]byte(crd))
	must(t, err)
	must(t, c.PutCRDs(t.Context(), parsed...))
	for _, field := range []string{"huge: 1", "low: 1"} {
		lamp := "apiVersion: example.com/v1\nkind: Lamp\nmetadata: {name: a}\n" + field
		must(t, os.WriteFile(file, []byte(lamp), 0o600))
		item, err := planOf(t, c.Kubeconfig, file).Items[0], c.Apply(t.Context(), lamp)
		if (item.Outcome == judge.Fail) != (err != nil) || err != nil && !strings.Contains(err.Error(), "less than or equal") {
			t.Errorf("%s: the plan says %s, and the server %v", field, item.Outcome, err)
		}
	}
}
