package cli_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// widgetCRD has the fields size and colour in v1alpha1, and length alone in v1.
func widgetCRD(group, storage, conversion string) string {
	return fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.%[1]s}
spec:
  group: %[1]s
  scope: Cluster
  names: {plural: widgets, kind: Widget}
  conversion: %[2]s
  versions:
  - name: v1alpha1
    served: true
    storage: %[3]t
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}, colour: {type: string}}}}}}
  - name: v1
    served: true
    storage: %[4]t
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {length: {type: integer}}}}}}
`, group, conversion, storage == "v1alpha1", storage == "v1")
}

// putWidgets stores a plain and a red widget in v1alpha1, and then makes v1 the storage version.
func putWidgets(t *testing.T, c *lab.Cluster, group, conversion string) {
	t.Helper()
	for _, storage := range []string{"v1alpha1", "v1"} {
		crd, err := lab.ParseManifests([]byte(widgetCRD(group, storage, conversion)))
		must(t, err)
		must(t, c.PutCRDs(t.Context(), crd...))
		if storage == "v1alpha1" {
			const widget = "---\n{apiVersion: %s/v1alpha1, kind: Widget, metadata: {name: %s}, spec: %s}\n"
			must(t, c.Apply(t.Context(), fmt.Sprintf(widget, group, "plain", "{size: 3}")+fmt.Sprintf(widget, group, "red", "{colour: red}")))
		}
	}
	// A dry run shows when the server has begun to write in the new storage version.
	must(t, lab.Await(t.Context(), time.Minute, func(ctx context.Context) error {
		red, err := c.Dynamic.Resource(widgets(group, "v1alpha1")).Patch(ctx, "red", "application/merge-patch+json", []byte("{}"), metav1.PatchOptions{DryRun: []string{"All"}})
		if err == nil && object.String(red.Object, "spec", "colour") != "" {
			err = fmt.Errorf("widgets.%s are still stored in v1alpha1", group)
		}
		return err
	}))
}

func widgets(group, version string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: group, Version: version, Resource: "widgets"}
}

// convertWidgets is a conversion webhook that renames size to length, and forgets colour.
func convertWidgets(w http.ResponseWriter, r *http.Request) {
	var review object.Map
	_ = json.NewDecoder(r.Body).Decode(&review)
	to, objects := object.String(review, "request", "desiredAPIVersion"), object.List(review, "request", "objects")
	for _, value := range objects {
		obj, _ := value.(object.Map)
		from, into := "length", "size"
		if strings.HasSuffix(to, "/v1") {
			from, into = into, from
		}
		obj["apiVersion"], obj["spec"] = to, object.Map{into: object.Get(obj, "spec", from)}
	}
	review["response"] = object.Map{"uid": object.Get(review, "request", "uid"), "result": object.Map{"status": "Success"}, "convertedObjects": objects}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}

func TestMigrateStorageRefusesToPruneUnlessTold(t *testing.T) {
	t.Parallel()
	c := lab.NewCluster(t, "1.34")
	webhook := httptest.NewTLSServer(http.HandlerFunc(convertWidgets))
	t.Cleanup(webhook.Close)
	for group, tc := range map[string]struct{ conversion, want string }{
		"none.example.com": {"{strategy: None}", "rewrote 0 objects, 2 refused"},
		"webhook.example.com": {
			fmt.Sprintf("{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: %q, caBundle: %s}}}",
				webhook.URL, base64.StdEncoding.EncodeToString(lab.Certificate(webhook))),
			"rewrote 1 object, 1 refused",
		},
	} {
		t.Run(group, func(t *testing.T) {
			putWidgets(t, c, group, tc.conversion)
			skew(t, c.Kubeconfig, "migrate-storage", "--group", group, "--dry-run").want(t, 1, "red would prune spec.colour")
			skew(t, c.Kubeconfig, "migrate-storage", "--group", group, "--yes").want(t, 1, "red would prune spec.colour", tc.want, "not trimmed")
			red, err := c.Dynamic.Resource(widgets(group, "v1alpha1")).Get(t.Context(), "red", metav1.GetOptions{})
			if must(t, err); object.String(red.Object, "spec", "colour") != "red" {
				t.Errorf("the refused widget is now %v", red.Object["spec"])
			}
			skew(t, c.Kubeconfig, "migrate-storage", "--group", group, "--yes", "--allow-pruning").want(t, 0, "rewrote 2 objects", "now has only v1")
		})
	}
}
