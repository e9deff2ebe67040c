package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/builtin"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

const crdV1 = "apiextensions.k8s.io/v1"

// newest is a server of the newest release with its default settings, which all tests share.
var newest *server

func TestMain(m *testing.M) {
	c, err := lab.StartCluster(context.Background(), lab.Newest)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := 1
	// With this the later servers can also serve what their own release removed, which
	// brings together versions that otherwise only releases outside the lab do.
	envErr := os.Setenv("KUBE_APISERVER_SERVE_REMOVED_APIS_FOR_ONE_RELEASE", "true")
	newest, err = newServer(c)
	if err = errors.Join(err, envErr); err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = m.Run()
	}
	c.Stop()
	os.Exit(code)
}

// server is a real API server, and the same as a target of conversions.
type server struct {
	*lab.Cluster
	target *cluster.Live
	known  *catalog.Catalog
}

func newServer(c *lab.Cluster) (*server, error) {
	target, err := cluster.NewLive(context.Background(), c.Config)
	return &server{Cluster: c, target: target, known: newCatalog()}, err
}

func startServer(t *testing.T, minor string, flags ...string) *server {
	t.Helper()
	s, err := newServer(lab.NewCluster(t, minor, flags...))
	must(t, err)
	return s
}

func newCatalog() *catalog.Catalog {
	known := catalog.New()
	builtin.Register(known)
	known.AddStep(widgetStep())
	return known
}

func (s *server) context(original object.Map) *catalog.Context {
	return &catalog.Context{Target: s.target, Catalog: s.known, Original: original}
}

func (s *server) serves(obj object.Map) bool {
	gvk := object.GVK(obj)
	resource, err := s.target.Kind(gvk.GroupKind())
	return err == nil && resource.Serves(gvk.Version)
}

func (s *server) client(t *testing.T, obj object.Map) dynamic.ResourceInterface {
	t.Helper()
	gvk := object.GVK(obj)
	resource, err := s.target.Kind(gvk.GroupKind())
	if err != nil || !resource.Serves(gvk.Version) {
		t.Fatalf("%s does not serve %s: %v", s.Minor, gvk, err)
	}
	client := s.Dynamic.Resource(gvk.GroupVersion().WithResource(resource.Plural))
	if resource.Namespaced {
		return client.Namespace(metav1.NamespaceDefault)
	}
	return client
}

func (s *server) create(t *testing.T, obj object.Map, dryRun ...string) (object.Map, error) {
	t.Helper()
	created, err := s.client(t, obj).Create(t.Context(), &unstructured.Unstructured{Object: obj}, metav1.CreateOptions{DryRun: dryRun})
	if err != nil {
		return nil, err
	}
	return created.Object, nil
}

// try returns what the server would store.
func (s *server) try(t *testing.T, obj object.Map) (object.Map, error) {
	t.Helper()
	return s.create(t, obj, metav1.DryRunAll)
}

// apply is a server-side apply.
func (s *server) apply(t *testing.T, obj object.Map, manager string) error {
	t.Helper()
	_, err := s.client(t, obj).Apply(t.Context(), object.Name(obj), &unstructured.Unstructured{Object: obj}, metav1.ApplyOptions{FieldManager: manager})
	return err
}

// read returns the stored object of the same kind and name, in an apiVersion.
func (s *server) read(t *testing.T, obj object.Map, apiVersion string) object.Map {
	t.Helper()
	stored, err := s.client(t, object.Map{"apiVersion": apiVersion, "kind": obj["kind"]}).Get(t.Context(), object.Name(obj), metav1.GetOptions{})
	must(t, err)
	return stored.Object
}

func (s *server) remove(t *testing.T, obj object.Map) {
	t.Helper()
	// No controller runs, so nothing may be left for the garbage collector.
	background := metav1.DeletePropagationBackground
	must(t, s.client(t, obj).Delete(t.Context(), object.Name(obj), metav1.DeleteOptions{PropagationPolicy: &background}))
}

// asVeleroHandsIt returns a copy without what Velero strips before a restore.
func asVeleroHandsIt(obj object.Map) object.Map {
	out := object.Copy(obj)
	delete(out, "status")
	for field := range strings.FieldsSeq("selfLink uid resourceVersion generation creationTimestamp") {
		delete(object.Child(out, "metadata"), field)
	}
	return out
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	data, err := object.Encode(value)
	must(t, err)
	return data
}
