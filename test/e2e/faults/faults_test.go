package faults

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

var shift = flag.Int("shift", 0, "which fault hits which request; 0 to 3 together try each on each")

// scenario is a healthy run, and what shows that it is the intended one.
type scenario struct {
	name string
	run  program
	says []string
	asks []string
}

func TestAFailedRequestNeverMakesARunGreen(t *testing.T) {
	s := newSite(t)
	crds, err := filepath.Abs("testdata/crds.yaml")
	must(t, err)
	// No controller runs, so the Deployment never gets ready.
	ready := spec("app")
	ready.NamespaceMapping, ready.ExcludedResources = map[string]string{"app": "ready"}, []string{"deployments"}
	restored, err := s.Restore(t.Context(), ready, nil)
	must(t, err)
	must(t, s.Cluster.Apply(t.Context(), `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: ready}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: a}]}}`))
	unready := s.skew("verify", s.folder, "--include-namespaces=app", "--include-resources=deployments", "--namespace-mappings=app:ready")
	classless := s.skew("plan", s.folder, "--include-namespaces=classless", "-o", "json")

	t.Run("each request", func(t *testing.T) {
		sweep(t, s, []scenario{
			{"a green plan", s.skew("plan", backupName, "--include-namespaces=app", "--server-dry-run", "-o", "json"),
				[]string{"seccomp", "exit code 0"}, []string{"mixed.tar.gz", "volumeinfo", "POST /apis/batch", "/pods"}},
			{"a red plan", classless, []string{"missing-class", "exit code 1"}, []string{"storageclasses"}},
			{"a green verify", s.skew("verify", restored.Restore.Name, "-o", "json"), []string{`"same"`, "exit code 0"}, []string{"cronjobs", "modifiers"}},
			{"a red verify", unready, []string{"exit code 1"}, []string{"events"}},
			{"a snapshot", s.skew("snapshot", "--out=target.json"), []string{"exit code 0"}, []string{"openapi", "nodes"}},
			{"convert", s.skew("convert", s.folder, "--include-namespaces=app,lossy", "--out=out.tar.gz"),
				[]string{"spec.vrf", "Wrote", "exit code 1"}, []string{"bgppeers.metallb.io"}},
			{"convert from the cluster", s.skew("convert", "--from-cluster", "--crds", crds, "--include-namespaces=default", "--out=out.yaml"),
				[]string{fmt.Sprint("Wrote ", peers), "exit code 0"}, []string{"continue"}},
			{"the plugin", s.restore("lossy", "app"),
				[]string{"seccompProfile", "would lose spec.vrf", "1 failed"}, []string{"mixed.tar.gz", "POST /api/v1/namespaces/app/pods"}},
		})
	})
	t.Run("what is not retried", func(t *testing.T) { notRetried(t, s, classless, unready) })
	t.Run("through Velero", func(t *testing.T) { throughVelero(t, s) })
}

func sweep(t *testing.T, s *site, scenarios []scenario) {
	// A run gives up its turn while it waits out a lasting fault.
	turns := make(chan struct{}, runtime.NumCPU()+1)
	var runs sync.WaitGroup
	defer runs.Wait()
	for _, sc := range scenarios {
		var healthy result
		var requests []request
		if !t.Run(sc.name+"/healthy", func(t *testing.T) { healthy, requests = sc.healthy(t, s) }) {
			continue
		}
		for i, at := range requests {
			for j, how := range []string{"once", "for good"} {
				turns <- struct{}{}
				w := &wire{fault: faults()[(i+j+*shift)%len(faults())], at: at, lasting: j == 1, waiting: sync.OnceFunc(func() { <-turns })}
				runs.Go(func() {
					defer w.waiting()
					t.Run(fmt.Sprint(sc.name, "/", how, " ", w.fault.name, " ", at), func(t *testing.T) {
						w.judge(t, healthy, sc.run(t, s.connect(t, w)))
					})
				})
			}
		}
	}
}

func (sc scenario) healthy(t *testing.T, s *site) (r result, requests []request) {
	t.Helper()
	// A server answers the first list of a custom resource with 429, which is no request to count on.
	sc.run(t, s.Cluster.Kubeconfig)
	w := new(wire)
	r = sc.run(t, s.connect(t, w))
	r.want(t, sc.says...)
	counts, _ := w.seen()
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		for nth := 1; nth <= counts[name]; nth++ {
			// How often a DownloadRequest is polled is chance.
			if nth == 1 || !strings.HasSuffix(name, "downloadrequests/name") {
				requests = append(requests, request{name, nth})
			}
		}
	}
	for _, part := range sc.asks {
		if !strings.Contains(fmt.Sprint(requests), part) {
			t.Errorf("no request has %q: %v", part, requests)
		}
	}
	t.Logf("%d requests", len(requests))
	return r, requests
}

func (w *wire) judge(t *testing.T, healthy, got result) {
	t.Helper()
	switch _, hits := w.seen(); {
	case hits == 0:
		t.Errorf("the request was not made:\n%s", got.Output)
	case cmp.Equal(healthy, got):
	case !w.lasting:
		t.Errorf("one failure changed the result (-healthy +got):\n%.3000s", cmp.Diff(healthy, got))
	case !got.Failed:
		t.Errorf("the result is green, and not the healthy one (-healthy +got):\n%.3000s", cmp.Diff(healthy, got))
	case len(got.Files) > 0:
		t.Errorf("it has left %v:\n%s", slices.Collect(maps.Keys(got.Files)), got.Output)
	}
}

func notRetried(t *testing.T, s *site, classless, unready program) {
	const classes = "GET /apis/storage.k8s.io/v1/storageclasses"
	for name, c := range map[string]struct {
		run  program
		code int
		at   string
		says []string
	}{
		"401 is an error":                 {classless, http.StatusUnauthorized, classes, []string{"request-failed", "storageclasses", "exit code 1"}},
		"403 is a warning":                {classless, http.StatusForbidden, classes, []string{"not-checked", "exit code 0"}},
		"a snapshot records a 403":        {s.skew("snapshot"), http.StatusForbidden, classes, []string{`"unreadObjects":{"storageclasses`, "exit code 0"}},
		"verify needs to see its objects": {unready, http.StatusForbidden, "GET /apis/apps/v1/namespaces/ready/deployments", []string{"not verified", "exit code 1"}},
		"no release, no plan":             {classless, http.StatusUnauthorized, "GET /version", []string{"/version", "exit code 2"}},
	} {
		t.Run(name, func(t *testing.T) {
			run := func() result {
				return c.run(t, s.connect(t, &wire{fault: status(c.code), at: request{c.at, 1}, lasting: true}))
			}
			first := run()
			first.want(t, c.says...)
			if diff := cmp.Diff(first, run()); diff != "" {
				t.Errorf("a second run differs:\n%.3000s", diff)
			}
		})
	}
}

func throughVelero(t *testing.T, s *site) {
	const crd = "GET /apis/apiextensions.k8s.io/v1/customresourcedefinitions/bgppeers.metallb.io"
	for i, c := range []struct {
		at                string
		lasting, repaired bool
		// unread is in the summary's error, and refused is set if the sound BGPPeer cannot be checked.
		unread  string
		refused bool
	}{
		{at: "GET /version", repaired: true},
		{at: "GET /version", lasting: true, unread: "the cluster's release"},
		{at: "GET /apis", lasting: true, unread: "API groups", refused: true},
		{at: crd, lasting: true, repaired: true, unread: "the CRD bgppeers.metallb.io", refused: true},
		{at: "GET /api/v1/namespaces/velero/configmaps/modifiers", lasting: true, unread: "resource modifiers"},
	} {
		t.Run(fmt.Sprint(c.at, " ", c.lasting), func(t *testing.T) {
			kubeconfig := filepath.Join(s.Dir(), fmt.Sprint("kubeconfig-", i))
			must(t, s.Give(s.connect(t, &wire{fault: faults()[i%len(faults())], at: request{c.at, 1}, lasting: c.lasting}), kubeconfig, 0o600))
			must(t, s.BeforePlugin("export KUBECONFIG="+lab.Quote(kubeconfig)+"\n"))
			app, namespace := spec("app"), fmt.Sprint("restored-", i)
			app.NamespaceMapping = map[string]string{"app": namespace}
			r, err := s.Restore(t.Context(), app, nil)
			must(t, err)
			if len(r.Operations) != 1 {
				t.Fatalf("%d summaries, and the errors %q", len(r.Operations), r.Errors)
			}
			failure, completed := r.Operations[0].Status.Error, r.Restore.Status.Phase == velerov1.RestorePhaseCompleted
			if completed == c.lasting || !strings.Contains(failure, c.unread) {
				t.Errorf("the restore is %s, with the errors %q and the summary's %q", r.Restore.Status.Phase, r.Errors, failure)
			}
			if refused := strings.Contains(fmt.Sprint(r.Errors), "cannot be checked"); refused != c.refused {
				t.Errorf("the errors are %q", r.Errors)
			}
			web, err := s.Cluster.Client.AppsV1().Deployments(namespace).Get(t.Context(), "web", metav1.GetOptions{})
			must(t, err)
			if repaired := web.Spec.Template.Spec.SecurityContext.SeccompProfile != nil; repaired != c.repaired {
				t.Errorf("the Deployment is repaired: %t", repaired)
			}
		})
	}
}
