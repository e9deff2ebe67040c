package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

const (
	egressCRD   = "egresses.crd.antrea.io"
	egressCount = 1200
)

// egresses is a cluster whose Egresses were stored by Antrea 1.12, under the CRD of 1.15.
type egresses struct {
	*lab.Cluster
	// want holds the objects that should be there at the end, by name.
	want map[string]object.Map
}

func (e *egresses) in(version string) dynamic.ResourceInterface {
	return e.Dynamic.Resource(schema.ParseGroupResource(egressCRD).WithVersion(version))
}

func (e *egresses) install(t *testing.T, release string) error {
	t.Helper()
	all, err := lab.ReadManifests(crds(t, "antrea/"+release))
	must(t, err)
	return e.PutCRDs(t.Context(), slices.DeleteFunc(all, func(crd *unstructured.Unstructured) bool { return crd.GetName() != egressCRD })...)
}

func newEgresses(t *testing.T) *egresses {
	t.Helper()
	e := &egresses{Cluster: lab.NewCluster(t, "1.34"), want: map[string]object.Map{}}
	must(t, e.install(t, "v1.12.3"))
	var group errgroup.Group
	group.SetLimit(8)
	for i := range egressCount {
		name := fmt.Sprintf("egress-%04d", i)
		obj := object.Map{
			"apiVersion": "crd.antrea.io/v1alpha2", "kind": "Egress",
			"metadata": object.Map{"name": name, "labels": object.Map{"number": strconv.Itoa(i)}},
			"spec": object.Map{
				"egressIP":  fmt.Sprintf("127.88.%d.%d", i/250, i%250+1),
				"appliedTo": object.Map{"podSelector": object.Map{"matchLabels": object.Map{"app": name}}},
			},
		}
		e.want[name] = obj
		group.Go(func() error {
			_, err := e.in("v1alpha2").Apply(t.Context(), name, &unstructured.Unstructured{Object: obj}, metav1.ApplyOptions{FieldManager: "git"})
			return err
		})
	}
	must(t, group.Wait())
	must(t, e.install(t, "v1.15.2"))
	return e
}

func (e *egresses) wantBlocked(t *testing.T) {
	t.Helper()
	if err := e.install(t, "v2.0.0"); err == nil || !strings.Contains(err.Error(), "storedVersions") {
		t.Fatalf("the CRD of Antrea 2.0: got %v, want it refused for its storedVersions", err)
	}
}

// wantWhole installs the last CRD, under which a single object still stored in
// v1alpha2 would make the list fail.
func (e *egresses) wantWhole(t *testing.T) {
	t.Helper()
	must(t, e.install(t, "v2.0.0"))
	must(t, lab.Await(t.Context(), time.Minute, func(ctx context.Context) error {
		if _, err := e.in("v1alpha2").List(ctx, metav1.ListOptions{Limit: 1}); !apierrors.IsNotFound(err) {
			return fmt.Errorf("v1alpha2 is still served: %w", err)
		}
		return nil
	}))
	list, err := e.in("v1beta1").List(t.Context(), metav1.ListOptions{})
	must(t, err)
	if len(list.Items) != len(e.want) {
		t.Errorf("got %d objects, want %d", len(list.Items), len(e.want))
	}
	for _, got := range list.Items {
		if diff := cmp.Diff(userValues(e.want[got.GetName()]), userValues(got.Object)); diff != "" {
			t.Fatalf("%s (-want +got):\n%s", got.GetName(), diff)
		}
	}
}

func TestMigrateStorageClearsTheWayForAntrea2(t *testing.T) {
	t.Parallel()
	e := newEgresses(t)
	e.wantBlocked(t)
	p := planOf(t, e.Kubeconfig, "--from-cluster", "--crds", crds(t, "antrea/v2.0.0"))
	if got := notices(p, "stored-versions"); judge.Green(finding.Error, p.Findings) || !strings.Contains(got, "v1alpha2") || !strings.Contains(got, "skew migrate-storage "+egressCRD) {
		t.Errorf("the plan says %q", got)
	}
	if got := p.Summary[judge.Keep] + p.Summary[judge.Switch]; got != egressCount {
		t.Errorf("the plan's summary is %v", p.Summary)
	}

	created, err := e.in("v1beta1").Get(t.Context(), "egress-0000", metav1.GetOptions{})
	must(t, err)
	skew(t, e.Kubeconfig, "migrate-storage", "--all", "--dry-run").want(t, 0, "1,200 objects", "nothing was changed")
	skew(t, e.Kubeconfig, "migrate-storage", egressCRD).want(t, 2, "[y/N]", "nothing was changed")
	if now, err := e.in("v1beta1").Get(t.Context(), "egress-0000", metav1.GetOptions{}); err != nil || now.GetResourceVersion() != created.GetResourceVersion() {
		t.Errorf("an object was written without consent: %v", err)
	}
	e.wantBlocked(t)

	cmd := command(t, e.Kubeconfig, "migrate-storage", "--group", "crd.antrea.io", "--qps", "2000")
	cmd.Stdin = strings.NewReader("y\n")
	run(t, cmd).want(t, 0, "rewrote 1,200 objects", "now has only v1beta1")
	skew(t, e.Kubeconfig, "migrate-storage", egressCRD).want(t, 0, "Nothing to migrate")
	if p := planOf(t, e.Kubeconfig, "--from-cluster", "--crds", crds(t, "antrea/v2.0.0")); !judge.Green(finding.Error, p.Findings) {
		t.Errorf("the plan still has findings: %v %v", p.Notices, p.Summary)
	}
	e.wantWhole(t)

	// This fails on an object whose managedFields still name v1alpha2.
	again := &unstructured.Unstructured{Object: object.Copy(e.want["egress-0000"])}
	again.SetAPIVersion("crd.antrea.io/v1beta1")
	again.SetLabels(map[string]string{"number": "changed"})
	_, err = e.in("v1beta1").Apply(t.Context(), again.GetName(), again, metav1.ApplyOptions{FieldManager: "git"})
	must(t, err)
}

func TestMigrateStorageSurvivesAWriterAndBeingKilled(t *testing.T) {
	t.Parallel()
	e := newEgresses(t)

	var patches atomic.Int64
	halfway := make(chan struct{})
	cmd := command(t, e.Proxy(t, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method == http.MethodPatch && patches.Add(1) == egressCount/2 {
			close(halfway)
		}
		next.ServeHTTP(w, r)
	}), "migrate-storage", egressCRD, "--yes", "--qps", "2000")
	must(t, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case <-halfway:
		must(t, cmd.Process.Kill())
		<-ended
	case err := <-ended:
		t.Fatalf("skew ended before it was half-way: %v", err)
	}
	e.wantBlocked(t)

	// The writer acts between skew's read of an object and its write, the worst moment.
	var edited, deleted [egressCount]atomic.Bool
	var pages atomic.Int64
	skew(t, e.Proxy(t, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		_, name, _ := strings.Cut(r.URL.Path, "/egresses/")
		i, _ := strconv.Atoi(strings.TrimPrefix(name, "egress-"))
		var err error
		switch {
		case r.URL.Query().Has("continue") && strings.Contains(r.URL.Path, "v1beta1") && pages.Add(1) == 2:
			expire(w)
			return
		case r.Method != http.MethodPatch:
		case i%50 == 1 && !deleted[i].Swap(true):
			err = e.in("v1beta1").Delete(r.Context(), name, metav1.DeleteOptions{})
		case i%5 == 0 && !edited[i].Swap(true):
			_, err = e.in("v1alpha2").Patch(r.Context(), name, types.MergePatchType, []byte(`{"spec":{"egressIP":"127.99.0.1"}}`), metav1.PatchOptions{})
		}
		if err != nil {
			t.Errorf("the writer: %v", err)
		}
		next.ServeHTTP(w, r)
	}), "migrate-storage", egressCRD, "--yes", "--qps", "2000").want(t, 0, "rewrote 1,176 objects, 24 deleted meanwhile")
	if pages.Load() < 2 {
		t.Error("no page token expired")
	}
	for i := range egressCount {
		name := fmt.Sprintf("egress-%04d", i)
		if i%50 == 1 {
			delete(e.want, name)
		} else if i%5 == 0 {
			object.Child(e.want[name], "spec")["egressIP"] = "127.99.0.1"
		}
	}
	e.wantWhole(t)
}

func expire(w http.ResponseWriter) {
	status := apierrors.NewResourceExpired("the continue parameter is too old").Status()
	status.APIVersion, status.Kind = "v1", "Status"
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusGone)
	_ = json.NewEncoder(w).Encode(status)
}
