package schema_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// things is a CRD that stores v1, also serves v2, and requires a spec.size of at most 9.
func things(group, conversion string) string {
	const rest = `served: true, schema: {openAPIV3Schema: {type: object, required: [spec], properties: {spec: {type: object, required: [size], properties: {size: {type: integer, maximum: 9}}}}}}`
	return fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.%[1]s}
spec: {group: %[1]s, scope: Cluster, names: {plural: things, kind: Thing}, conversion: %[2]s, versions: [{name: v1, storage: true, %[3]s}, {name: v2, storage: false, %[3]s}]}
`, group, conversion, rest)
}

func thingsOf(group string) schema.GroupResource {
	return schema.GroupResource{Group: group, Resource: "things"}
}

func thing(apiVersion string, spec object.Map) object.Map {
	return object.Map{"apiVersion": apiVersion, "kind": "Thing", "metadata": object.Map{"name": "a"}, "spec": spec}
}

func putCRD(t *testing.T, c *lab.Cluster, text string) {
	check(t, c.PutCRDs(t.Context(), must(lab.ParseManifests([]byte(text)))(t)...))
}

func snapshot(t *testing.T, target cluster.Target) cluster.Target {
	var file bytes.Buffer
	check(t, must(cluster.Capture(target))(t).Write(&file))
	return must(cluster.ReadSnapshot(&file))(t)
}

func TestEmbeddedDataAndSnapshotEqualTheLiveServer(t *testing.T) {
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		actual := live(t, c)
		builtin := func(target cluster.Target) []cluster.Resource {
			return slices.DeleteFunc(target.Resources(), func(r cluster.Resource) bool {
				return strings.Contains(r.Group, ".") && !strings.HasSuffix(r.Group, ".k8s.io") || strings.HasPrefix(r.Group, "gateway.")
			})
		}
		for name, target := range map[string]cluster.Target{"embedded": must(cluster.Embedded(c.Minor))(t), "snapshot": snapshot(t, actual)} {
			if diff := cmp.Diff(builtin(actual), builtin(target)); diff != "" || actual.Minor() != target.Minor() {
				t.Fatalf("-live +%s:\n%s", name, diff)
			}
			for _, r := range builtin(actual) {
				for _, v := range r.Versions {
					if gvk := r.GroupKind().WithVersion(v); !must(actual.Schema(gvk))(t).Same(must(target.Schema(gvk))(t)) {
						t.Errorf("the %s schema of %s differs", name, gvk)
					}
				}
			}
		}
	}, "1.18", "1.24", *newest)
}

func TestFreshCRDIsSeenAsSoonAsItIsEstablished(t *testing.T) {
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		target := live(t, c)
		before := target.Frozen()
		check(t, c.Apply(t.Context(), things("fresh.example", "null")))
		check(t, lab.Await(t.Context(), time.Minute, func(context.Context) error {
			crd, err := live(t, c).CRD(thingsOf("fresh.example"))
			if err == nil && !strings.Contains(fmt.Sprint(crd.Status.Conditions), "Established True") {
				return errors.New("not established")
			}
			return err
		}))
		// Without Refresh its discovery is as far behind as it can be.
		for range 2 {
			if r := must(target.Kind(schema.GroupKind{Group: "fresh.example", Kind: "Thing"}))(t); !slices.Equal(r.Versions, []string{"v2", "v1"}) {
				t.Errorf("got %+v", r)
			}
			target.Refresh()
		}
		if must(before.Resource(thingsOf("fresh.example")))(t).Served() {
			t.Error("the frozen target has the new CRD")
		}
	}, "1.18", *newest)
}

func TestOldCRDKeepsAllFields(t *testing.T) {
	c := server(t, "1.18")
	putCRD(t, c, `
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: {name: things.old.example}
spec: {group: old.example, version: v1, scope: Cluster, names: {plural: things, kind: Thing}, validation: {openAPIV3Schema: {properties: {spec: {required: [size]}}}}}`)
	var n tally
	for _, spec := range []object.Map{{"size": int64(1), "other": "a"}, {"other": "a"}} {
		n.agree(t, c, live(t, c), thing("old.example/v1", spec))
	}
	if n != (tally{whole: 1, refused: 1}) {
		t.Errorf("got %+v", n)
	}
}

func TestUserWhoMayNotReadCRDsGetsTheirSchemasFromOpenAPI(t *testing.T) {
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		putCRD(t, c, things("denied.example", "null"))
		check(t, c.Apply(t.Context(), "{apiVersion: v1, kind: ServiceAccount, metadata: {name: nobody, namespace: default}}"))
		config := must(c.ServiceAccount(t.Context(), "default", "nobody"))(t)
		obj := thing("denied.example/v2", object.Map{"size": int64(10), "other": "a"})
		var target cluster.Target
		check(t, lab.Await(t.Context(), time.Minute, func(context.Context) error {
			target = must(cluster.NewLive(t.Context(), config))(t)
			s, err := target.Schema(object.GVK(obj))
			if err == nil && s.Custom == nil && c.Minor != "1.18" {
				return errors.New("it is in OpenAPI v2, but not yet in v3")
			}
			return err
		}))
		if _, err := target.CRD(thingsOf("denied.example")); err == nil {
			t.Fatal("the user may read CRDs")
		}
		for _, target := range []cluster.Target{target, snapshot(t, target)} {
			got := must(target.Schema(object.GVK(obj)))(t).Validate(obj, validation.Source{})
			// Only OpenAPI v3 is complete enough to reject by.
			if len(got.Dropped) != 1 || (len(got.Rejected) == 1) != (c.Minor != "1.18") {
				t.Errorf("got %+v", got)
			}
		}
	}, "1.18", "1.24", *newest)
}

// converter is a conversion webhook that only relabels.
func converter() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var review object.Map
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		objects := object.List(review, "request", "objects")
		for _, obj := range objects {
			obj.(object.Map)["apiVersion"] = object.String(review, "request", "desiredAPIVersion")
		}
		review["response"] = object.Map{"uid": object.String(review, "request", "uid"), "convertedObjects": objects, "result": object.Map{"status": "Success"}}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review)
	}
}

func TestUsableAgreesWithTheServerAboutConversionWebhooks(t *testing.T) {
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		// want asks the server, then the plugin's way, and the plan's if it can know.
		want := func(group string, usable, readOnlyKnows bool) {
			t.Helper()
			obj := thing(group+"/v2", object.Map{"size": int64(1)})
			object.Child(obj, "metadata")["name"] = "new"
			if _, err := dryRun(t, c, must(live(t, c).Resource(thingsOf(group)))(t), obj); (err == nil) != usable {
				t.Fatalf("the server says %v", err)
			}
			plugin := live(t, c)
			plugin.AllowDryRun()
			targets := []cluster.Target{plugin}
			if readOnlyKnows {
				targets = append(targets, live(t, c))
			}
			for i, target := range targets {
				if err := target.Usable(thingsOf(group).WithVersion("v2")); (err == nil) != usable {
					t.Errorf("%s, way %d: got %v, want usable=%t", group, i, err, usable)
				}
				check(t, target.Usable(thingsOf(group).WithVersion("v1")))
			}
		}
		store := func(group string) {
			check(t, c.Apply(t.Context(), "{apiVersion: "+group+"/v1, kind: Thing, metadata: {name: a}, spec: {size: 1}}"))
		}
		const webhook = `{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: %s}}`

		putCRD(t, c, things("service.example", fmt.Sprintf(webhook, "{service: {namespace: default, name: absent}}")))
		want("service.example", false, true)
		store("service.example")
		want("service.example", false, true)

		hook, closed := httptest.NewTLSServer(converter()), httptest.NewTLSServer(converter())
		defer hook.Close()
		closed.Close()
		for group, server := range map[string]*httptest.Server{"url.example": hook, "closed.example": closed} {
			putCRD(t, c, things(group, fmt.Sprintf(webhook, fmt.Sprintf("{url: %q, caBundle: %s}", server.URL, base64.StdEncoding.EncodeToString(lab.Certificate(server))))))
		}
		want("closed.example", false, false)
		want("url.example", true, true)
		store("url.example")
		want("url.example", true, true)
	}, "1.18", *newest)
}

func TestDownAPIServiceIsUnknownAndLeavesTheRestWorking(t *testing.T) {
	onEach(t, func(t *testing.T, c *lab.Cluster) {
		check(t, c.Apply(t.Context(), `
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.down.example}
spec: {group: down.example, version: v1, groupPriorityMinimum: 100, versionPriority: 1, insecureSkipTLSVerify: true, service: {namespace: default, name: absent}}`))
		check(t, lab.Await(t.Context(), time.Minute, func(context.Context) error {
			if _, err := live(t, c).Resource(thingsOf("down.example")); err == nil {
				return errors.New("the group counts as absent")
			}
			return nil
		}))
		for _, target := range []cluster.Target{live(t, c), snapshot(t, live(t, c))} {
			if _, err := target.Resource(thingsOf("down.example")); err == nil {
				t.Error("the group counts as absent")
			}
			must(target.Schema(schema.GroupVersionKind{Group: "apps", Version: "v1", Kind: "Deployment"}))(t)
		}
	}, "1.18", *newest)
}
