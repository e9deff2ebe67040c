package schema_test

import (
	"fmt"
	"math"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

func TestFormatsAreEnforcedFromTheReleaseThatEnforcesThem(t *testing.T) {
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.formats.example.com}, spec: {
  group: formats.example.com, scope: Cluster, names: {plural: things, kind: Thing},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {
    int32: {type: integer, format: int32}, int64: {type: integer, format: int64}, uint: {type: integer, format: uint32},
    float: {type: number, format: float}, double: {type: number, format: double}, wrong: {type: number, format: int32},
    bounded: {type: integer, format: int32, minimum: 1.5}, plain: {type: integer, minimum: -9223372036854775808},
    short: {type: string, format: k8s-short-name}, long: {type: string, format: k8s-long-name}, ip: {type: string, format: ipv4}}}}}}}]}}`
	numbers := []any{int64(2), int64(-1), int64(math.MaxInt32), int64(math.MaxInt32) + 1, int64(math.MaxInt64), 0.5, 1e39, 1e19}
	texts := []any{"a", "a.b", "Not a name", "192.0.2.1"}
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		check(t, c.PutCRDs(t.Context(), &unstructured.Unstructured{Object: builtintest.Parse(t, crd)}))
		var n tally
		target := live(t, c)
		for field, values := range map[string][]any{
			"int32": numbers, "int64": numbers, "uint": numbers, "float": numbers, "double": numbers, "wrong": numbers,
			"bounded": numbers, "plain": numbers, "short": texts, "long": texts, "ip": texts,
		} {
			for _, value := range values {
				t.Run(fmt.Sprint(field, " ", value), func(t *testing.T) {
					n.agree(t, c, target, object.Map{"apiVersion": "formats.example.com/v1", "kind": "Thing", "metadata": object.Map{"name": "a"}, "spec": object.Map{field: value}})
				})
			}
		}
		t.Logf("%+v", n)
	}, "1.24", lab.NewestPackaged, *newest)
}
