// Package schema_test holds the targets of internal/cluster, and the findings of
// internal/validation, to what real API servers do.
package schema_test

import (
	"context"
	"flag"
	"os"
	"slices"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

var newest = flag.String("newest", lab.Newest, "the newest minor to test on")

// servers are shared by all tests, each of which keeps to API groups of its own. One
// has only OpenAPI v2 and legacy discovery, one v3 too, and one aggregated discovery.
var servers = map[string]func() (*lab.Cluster, error){}

func TestMain(m *testing.M) {
	var started sync.Map
	for _, minor := range lab.Minors {
		servers[minor] = sync.OnceValues(func() (*lab.Cluster, error) {
			c, err := lab.StartCluster(context.Background(), minor)
			if err == nil {
				started.Store(minor, c)
			}
			return c, err
		})
	}
	code := m.Run()
	for _, c := range started.Range {
		c.(*lab.Cluster).Stop()
	}
	os.Exit(code)
}

func server(t *testing.T, minor string) *lab.Cluster {
	t.Helper()
	c, err := servers[minor]()
	check(t, err)
	return c
}

func onEach(t *testing.T, test func(*testing.T, *lab.Cluster), minors ...string) {
	for _, minor := range minors {
		t.Run(minor, func(t *testing.T) { test(t, server(t, minor)) })
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must is for steps whose failure leaves nothing to test. It does not panic, which
// would leave the servers running.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func live(t *testing.T, c *lab.Cluster) *cluster.Live {
	return must(cluster.NewLive(t.Context(), c.Config))(t)
}

// dryRun creates an object as Velero does, without field validation.
func dryRun(t *testing.T, c *lab.Cluster, r cluster.Resource, obj object.Map) (object.Map, error) {
	namespace := ""
	if r.Namespaced {
		namespace = metav1.NamespaceDefault
	}
	sent := &unstructured.Unstructured{Object: object.Copy(obj)}
	sent.SetNamespace(namespace)
	stored, err := c.Dynamic.Resource(r.GroupResource().WithVersion(object.GVK(obj).Version)).Namespace(namespace).
		Create(t.Context(), sent, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	if err != nil {
		return nil, err
	}
	return stored.Object, nil
}

// missing returns the highest paths of sent that stored lacks, sorted. It leaves out
// empty values, of which package schema reports only some.
func missing(sent, stored object.Map) []string {
	var paths []string
	var walk func(object.Path, any)
	walk = func(at object.Path, value any) {
		if _, kept := at.Lookup(stored); !kept {
			if !object.Empty(value) {
				paths = append(paths, at.String())
			}
			return
		}
		switch value := value.(type) {
		case object.Map:
			for key, member := range value {
				walk(at.Key(key), member)
			}
		case []any:
			for i, item := range value {
				walk(at.Index(i), item)
			}
		}
	}
	for key, value := range sent {
		if key != "metadata" && key != "status" {
			walk(object.Keys(key), value)
		}
	}
	slices.Sort(paths)
	return paths
}
