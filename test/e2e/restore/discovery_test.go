package restore

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

// intercept puts a proxy between the API server and the plugin, but not Velero.
func (s site) intercept(t *testing.T, intercept lab.Interceptor) {
	t.Helper()
	must(t, s.BeforePlugin(s.useKubeconfig(t, s.Cluster.Proxy(t, intercept))))
}

// useKubeconfig returns a line for BeforePlugin that gives the plugin its own kubeconfig.
func (s site) useKubeconfig(t *testing.T, kubeconfig string) string {
	t.Helper()
	path := filepath.Join(s.Dir(), filepath.Base(kubeconfig))
	must(t, s.Give(kubeconfig, path, 0o600))
	return "export KUBECONFIG=" + lab.Quote(path) + "\n"
}

// under applies a fault to the paths that start with a prefix.
func under(prefix string, fault lab.Interceptor) lab.Interceptor {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasPrefix(r.URL.Path, prefix) {
			fault(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	}
}

func stall(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }

func TestOneGroupsDiscoveryLeavesTheOthersWorking(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]lab.Interceptor{"fails": refuse(http.StatusServiceUnavailable), "stalls": stall} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := withPlugin(t, shared(t, "1.18"))
			s.intercept(t, under("/apis/batch/", fault))
			o := s.restore(t, example("office"), three(nil))
			o.wantObjects(t, policy, budget)
			o.wantErrors(t, notFound("payroll"), words{"Could not read the resources of batch"})
			o.wantLogged(t, "demo/payroll", "discovery of batch")
		})
	}
}

func TestWithNoDiscoveryObjectsAreLeftToVelero(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]lab.Interceptor{"fails": refuse(http.StatusInternalServerError), "stalls": stall} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := withPlugin(t, shared(t, "1.18"))
			s.intercept(t, under("/apis", fault))
			o := s.restore(t, example("office"), three(nil))
			o.wantAsVeleroAlone(t, words{"Could not read", "API groups"})
			o.wantLogged(t, "demo/payroll", "discovery failed")
		})
	}
}

func TestStaleDiscoveryAndADeadAggregatedAPIHideNothing(t *testing.T) {
	t.Parallel()
	c := lab.NewCluster(t, *newest)
	// Its Service does not exist.
	must(t, c.Apply(t.Context(), `
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.k8s.io}
spec:
  group: metrics.k8s.io
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {namespace: kube-system, name: metrics-server}`))
	s := withPlugin(t, c)

	// The list of groups stays as it was before the shop's CRDs were restored.
	var once sync.Once
	groups := httptest.NewRecorder()
	s.intercept(t, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		switch {
		case r.URL.Path == "/apis":
			once.Do(func() { next.ServeHTTP(groups, r) })
			maps.Copy(w.Header(), groups.Header())
			_, _ = w.Write(groups.Body.Bytes())
		case strings.HasPrefix(r.URL.Path, "/apis/shop.example.com"):
			http.NotFound(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
	o := s.restore(t, example("shop"), request{whole: true})
	if groups.Body.Len() == 0 {
		t.Error("the plugin never asked the proxy for the list of groups")
	}
	o.wantCount(t, 18)
	o.wantErrors(t, words{"podsecuritypolicies", noCommonVersion})
	wantTheShopsMeaning(t, o)
}

func TestWhatRBACDeniesThePluginIsNamed(t *testing.T) {
	t.Parallel()
	s := withPlugin(t, shared(t, "1.18"))
	must(t, s.Cluster.Apply(t.Context(), "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: limited, namespace: "+s.Namespace+"}"))
	config, err := s.Cluster.ServiceAccount(t.Context(), s.Namespace, "limited")
	must(t, err)
	kubeconfig, err := s.Cluster.WriteKubeconfig(config)
	must(t, err)
	limited := s.useKubeconfig(t, kubeconfig)
	must(t, s.BeforePlugin(limited))

	t.Run("its ConfigMap", func(t *testing.T) {
		s.restore(t, example("office"), three(nil)).wantAsVeleroAlone(t, words{"configmaps", "forbidden"})
	})
	put(t, s.Cluster, s.Namespace, parse(t, fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: limited}
rules: [{apiGroups: [""], resources: [configmaps], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: limited}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: limited}
subjects: [{kind: ServiceAccount, name: limited, namespace: %s}]`, s.Namespace))...)
	t.Run("all but its ConfigMap", func(t *testing.T) {
		o := s.restore(t, example("office"), three(nil))
		o.wantObjects(t, policy, payroll, budget)
		o.wantErrors(t)
		o.wantLogged(t, "backups.velero.io", "forbidden")
	})
	t.Run("a download", func(t *testing.T) {
		must(t, s.BeforePlugin(limited+outOfReach))
		s.restore(t, example("office"), needsTarball()).wantVelerosCopy(t, "downloadrequests", "forbidden")
	})
}

func TestRequestsGrowWithKindsAndNotWithObjects(t *testing.T) {
	t.Parallel()
	source, group := shared(t, "1.18"), unique("count")+".example.com"
	put(t, source, "", widgetCRD(t, group, "v1"))
	target := lab.NewCluster(t, *newest)
	put(t, target, "", widgetCRD(t, group, "v2"))
	s := withPlugin(t, target, "--client-qps=1000")

	var mu sync.Mutex
	var namespace string
	var requests map[string]int
	s.intercept(t, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		mu.Lock()
		requests[r.Method+" "+strings.ReplaceAll(r.URL.Path, namespace, "BACKUP")]++
		mu.Unlock()
		next.ServeHTTP(w, r)
	})
	count := func(each int) map[string]int {
		namespace = newNamespace(t, source)
		for i := range each {
			name := fmt.Sprint("n", i)
			put(t, source, namespace, parse(t, cronJob("batch/v1beta1", name)+widget(group+"/v1", name)+
				"---\napiVersion: v1\nkind: Secret\nmetadata: {name: "+name+"}")...)
		}
		b := backUp(t, source, namespace)
		requests = map[string]int{}
		o := s.restore(t, b, request{})
		o.wantErrors(t)
		o.wantCount(t, 3*each)
		return requests
	}
	few, many := count(1), count(50)
	if diff := cmp.Diff(few, many); diff != "" || len(few) == 0 {
		t.Errorf("the plugin's requests (-for 3 objects +for 150):\n%s", diff)
	}
	t.Logf("the plugin's requests: %v", many)
}
