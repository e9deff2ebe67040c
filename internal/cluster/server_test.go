package cluster_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

const crdPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"

// stall is an answer that never comes.
const stall = -1

// server answers each path with YAML as JSON, or with a status code.
type server struct {
	mu       sync.Mutex
	answers  map[string]any
	requests []string
}

// newServer has legacy discovery: batch prefers v1, which lacks CronJobs, and
// shop.example has the CRD of Coupons.
func newServer() *server {
	return &server{answers: map[string]any{
		"/version": `{major: "1", minor: "20+", gitVersion: v1.20.2-eks-abc}`,
		"/api":     `{versions: [v1]}`,
		"/apis": `{groups: [
			{name: batch, preferredVersion: {version: v1}, versions: [{version: v2alpha1}, {version: v1beta1}, {version: v1}]},
			{name: shop.example, preferredVersion: {version: v1}, versions: [{version: v1}]},
			{name: metrics.example, preferredVersion: {version: v1}, versions: [{version: v1}]}]}`,
		"/api/v1":                        `{resources: [{name: configmaps, kind: ConfigMap, namespaced: true}]}`,
		"/apis/batch/v1":                 `{resources: [{name: jobs, kind: Job}, {name: jobs/status, kind: Job}]}`,
		"/apis/batch/v1beta1":            `{resources: [{name: cronjobs, kind: CronJob}]}`,
		"/apis/batch/v2alpha1":           `{resources: [{name: cronjobs, kind: CronJob}, {name: jobs, kind: Job}]}`,
		"/apis/shop.example/v1":          `{resources: [{name: coupons, kind: Coupon, namespaced: true}]}`,
		"/apis/metrics.example/v1":       `{resources: [{name: gauges, kind: Gauge}]}`,
		crdPath + "coupons.shop.example": crdText("Coupon", "{strategy: None}", "v1"),
	}}
}

// crdText is an established CRD of shop.example that stores its first version.
func crdText(kind, conversion string, versions ...string) string {
	var list []string
	for i, v := range versions {
		list = append(list, fmt.Sprintf(`{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object, description: about %s,
			required: [spec], properties: {spec: {type: object, required: [description], properties: {description: {type: string}}}}}}}`, v, i == 0, v))
	}
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[1]ss.shop.example},
		spec: {group: shop.example, scope: Namespaced, names: {plural: %[1]ss, kind: %[2]s}, conversion: %[3]s, versions: [%[4]s]},
		status: {conditions: [{type: Established, status: "True"}]}}`, strings.ToLower(kind), kind, conversion, strings.Join(list, ","))
}

func toJSON(text string) ([]byte, error) {
	return yaml.YAMLToJSON([]byte(strings.ReplaceAll(text, "\t", " ")))
}

func parseCRD(t *testing.T, text string) *cluster.CRD {
	t.Helper()
	return must(cluster.ParseCRD(must(object.Decode(must(toJSON(text))))))
}

// must is for set-up that cannot fail unless the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s *server) set(path string, answer any) *server {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[path] = answer
	return s
}

func (s *server) asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *server) count(prefix string) (n int) {
	for _, request := range s.asked() {
		if strings.HasPrefix(request, prefix) {
			n++
		}
	}
	return n
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.Method+" "+r.URL.Path+"?"+r.URL.RawQuery)
	answer := s.answers[r.URL.Path]
	s.mu.Unlock()
	w.Header().Set("Content-Type", "application/json")
	switch answer := answer.(type) {
	case http.HandlerFunc:
		answer(w, r)
	case string:
		if strings.Contains(answer, "APIGroupDiscoveryList") {
			w.Header().Set("Content-Type", "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList")
		}
		_, _ = w.Write(must(toJSON(answer)))
	case int:
		if answer == stall {
			<-r.Context().Done()
			return
		}
		refuse(w, answer, http.StatusText(answer))
	default:
		refuse(w, http.StatusNotFound, "not found")
	}
}

func refuse(w http.ResponseWriter, code int, message string) {
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(object.Map{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "message": message})
}

func (s *server) live(t *testing.T) *cluster.Live {
	t.Helper()
	listener := httptest.NewServer(s)
	t.Cleanup(listener.Close)
	return must(cluster.NewLive(t.Context(), &rest.Config{Host: listener.URL, Timeout: time.Second}))
}

func gr(name string) schema.GroupResource { return schema.ParseGroupResource(name) }

func gvk(apiVersion, kind string) schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(apiVersion, kind)
}

// versions prints what a target says of a resource: its versions, "absent" or "unknown".
func versions(target cluster.Target, resource string) string {
	r, err := target.Resource(gr(resource))
	switch {
	case err != nil:
		return "unknown"
	case !r.Served():
		return "absent"
	default:
		return strings.Join(r.Versions, ",")
	}
}

func wantVersions(t *testing.T, target cluster.Target, want map[string]string) {
	t.Helper()
	for resource, want := range want {
		if got := versions(target, resource); got != want {
			t.Errorf("%s is %s, want %s", resource, got, want)
		}
	}
}
