package cluster_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
)

func TestPreferredVersionIsTheFirstThatServesTheResource(t *testing.T) {
	live := newServer().live(t)
	wantVersions(t, live, map[string]string{
		"jobs.batch": "v1,v2alpha1", "cronjobs.batch": "v2alpha1,v1beta1", "configmaps": "v1",
		"jobs/status.batch": "absent", "things.other.example": "absent", "../../x.shop.example": "absent",
	})
	if got := live.Minor(); got != 20 {
		t.Errorf("minor is %d, want 20", got)
	}
}

func TestFailedGroupIsUnknownAndLeavesTheOthersWorking(t *testing.T) {
	for name, answer := range map[string]any{
		"down": http.StatusServiceUnavailable, "denied": http.StatusForbidden, "gone": http.StatusNotFound, "stalled": stall, "garbage": `"text"`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newServer().set("/apis/metrics.example/v1", answer)
			live := s.live(t)
			for range 100 {
				wantVersions(t, live, map[string]string{"gauges.metrics.example": "unknown", "coupons.shop.example": "v1", "jobs.batch": "v1,v2alpha1"})
			}
			wantVersions(t, live.Frozen(), map[string]string{"gauges.metrics.example": "unknown", "coupons.shop.example": "v1"})
			if failed := must(cluster.FailedGroups(live)); len(failed) != 1 || failed["metrics.example"] == nil {
				t.Errorf("failed groups are %v, want metrics.example", failed)
			}
			if n := s.count("GET /apis/metrics.example"); n > 2 {
				t.Errorf("the failed group was asked %d times, want at most twice", n)
			}
			// An APIService that is down, and a lack of rights, are no failure of the run.
			if unread := live.Unread(); (unread != nil) != (name == "garbage") {
				t.Errorf("the notice is %v", unread)
			}
		})
	}
}

func TestFailedListOfGroupsMakesEverythingUnknown(t *testing.T) {
	live := newServer().set("/apis", http.StatusInternalServerError).live(t)
	wantVersions(t, live, map[string]string{"jobs.batch": "unknown"})
	wantVersions(t, live.Frozen(), map[string]string{"jobs.batch": "unknown"})
	if _, err := cluster.Capture(live); err == nil || live.Reach() == nil {
		t.Error("a cluster without discovery was captured or reached")
	}
}

func TestAggregatedDiscoveryNeedsNoRequestPerGroupAndDistrustsStaleOnes(t *testing.T) {
	const head = `{apiVersion: apidiscovery.k8s.io/v2, kind: APIGroupDiscoveryList, items: `
	s := newServer().
		set("/api", head+`[{versions: [{version: v1, resources: [{resource: configmaps, responseKind: {version: v1, kind: ConfigMap}}]}]}]}`).
		set("/apis", head+`[
			{metadata: {name: batch}, versions: [{version: v1, resources: [{resource: jobs, responseKind: {kind: Job}}]}]},
			{metadata: {name: metrics.example}, versions: [{version: v1, freshness: Stale, resources: [{resource: gauges, responseKind: {kind: Gauge}}]}]},
			{metadata: {name: shop.example}, versions: [{version: v1, freshness: Stale}]}]}`).
		set("/apis/metrics.example/v1", http.StatusServiceUnavailable)
	wantVersions(t, s.live(t), map[string]string{
		"configmaps": "v1", "jobs.batch": "v1", "gauges.metrics.example": "unknown", "coupons.shop.example": "v1",
	})
	if n := s.count("GET /apis/batch") + s.count("GET /api/v1"); n != 0 {
		t.Errorf("%d requests for groups that aggregated discovery had answered", n)
	}
}

func TestEstablishedCRDSettlesWhatDiscoveryLagsBehind(t *testing.T) {
	live := newServer().
		set(crdPath+"coupons.shop.example", crdText("Coupon", "null", "v1beta1", "v2", "v1")).
		set(crdPath+"gateways.shop.example", crdText("Gateway", "null", "v1")).
		set(crdPath+"drafts.shop.example", strings.Replace(crdText("Draft", "null", "v1"), "True", "False", 1)).
		live(t)
	wantVersions(t, live, map[string]string{"coupons.shop.example": "v2,v1,v1beta1", "gateways.shop.example": "v1", "drafts.shop.example": "absent"})
	if r := must(live.Kind(schema.GroupKind{Group: "shop.example", Kind: "Gateway"})); r.Plural != "gateways" {
		t.Errorf("the kind of a fresh CRD gives %+v", r)
	}
}

func TestDownAPIServiceHidesACRDOfTheSameName(t *testing.T) {
	live := newServer().set("/apis/shop.example/v1", http.StatusServiceUnavailable).live(t)
	wantVersions(t, live, map[string]string{"coupons.shop.example": "unknown"})
}

func TestRefreshShowsNewCRDsButNotToAFrozenTarget(t *testing.T) {
	s := newServer()
	live := s.live(t)
	before := live.Frozen()
	wantVersions(t, live, map[string]string{"carts.shop.example": "absent"})

	s.set(crdPath+"carts.shop.example", crdText("Cart", "null", "v1")).set(crdPath+"tills.shop.example", crdText("Till", "null", "v1"))
	live.Refresh()
	wantVersions(t, live, map[string]string{"carts.shop.example": "v1"})
	wantVersions(t, before, map[string]string{"carts.shop.example": "absent", "tills.shop.example": "absent", "coupons.shop.example": "v1"})
	if crd := must(before.CRD(gr("tills.shop.example"))); crd != nil {
		t.Error("the frozen target has a CRD that came later")
	}
	if _, err := before.Schema(gvk("shop.example/v1", "Till")); err == nil {
		t.Error("the frozen target has a schema that came later")
	}
	if _, err := before.Schema(gvk("shop.example/v1", "Coupon")); err != nil {
		t.Error(err)
	}
}

func TestRequestsGrowWithKindsNotObjects(t *testing.T) {
	requests := func(objects int) int {
		s := newServer().set(crdPath+"gauges.metrics.example", http.StatusInternalServerError)
		live := s.live(t)
		var wg sync.WaitGroup
		for range objects {
			for _, kind := range []schema.GroupVersionKind{
				gvk("batch/v1", "Job"), gvk("shop.example/v1", "Coupon"), gvk("metrics.example/v1", "Gauge"), gvk("other.example/v1", "Thing"),
			} {
				wg.Go(func() {
					r, _ := live.Kind(kind.GroupKind())
					_, _ = live.Schema(kind)
					_, _ = live.CRD(r.GroupResource())
					_ = live.Usable(r.GroupResource().WithVersion(kind.Version))
				})
			}
		}
		wg.Wait()
		return s.count("")
	}
	if one, many := requests(1), requests(500); one != many || one > 20 {
		t.Errorf("%d requests for one object of each kind, %d for 500", one, many)
	}
}

func TestWhatCannotBeReadIsRememberedAndAskedForAgainOnRetry(t *testing.T) {
	const coupons = "coupons.shop.example"
	for name, tc := range map[string]struct {
		path   string
		answer any
		says   string
	}{
		"the release":   {"/version", http.StatusUnauthorized, "release"},
		"the groups":    {"/apis", http.StatusUnauthorized, "API groups"},
		"one group":     {"/apis/batch/v1", http.StatusServiceUnavailable, "resources of batch"},
		"a stalled CRD": {crdPath + coupons, stall, "CRD " + coupons + " (i/o timeout)"},
		"a schema":      {"/openapi/v2", `"text"`, "/openapi/v2"},
		"a list":        {"/api/v1/configmaps", http.StatusUnauthorized, "the configmaps"},
		"a denied list": {"/api/v1/configmaps", http.StatusForbidden, ""},
		"nothing":       {"/elsewhere", nil, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newServer().set(tc.path, tc.answer)
			live := s.live(t)
			ask := func() int {
				live.Minor()
				_, _ = live.Schema(gvk("batch/v1", "Job"))
				_, _ = live.Resource(gr(coupons))
				_, _ = live.Objects(gr("configmaps"))
				return s.count("GET " + tc.path + "?")
			}
			if first := ask(); ask() != first {
				t.Error("it asked again for the next object")
			}
			unread := live.Unread()
			if _, err := cluster.Capture(live); (err != nil) != (tc.says != "") || !strings.Contains(unread.Text(), tc.says) {
				t.Errorf("a snapshot gives %v, and the notice is %q", err, unread.Text())
			}
			before := ask()
			live.Retry()
			// The release stays as it is for a whole run, and so does an embedded schema that has stood in.
			if tc.says != "" && name != "the release" && name != "a schema" && ask() == before {
				t.Error("it did not ask again after Retry")
			}
		})
	}
}

func TestUsableWeighsTheEvidenceInOrder(t *testing.T) {
	const (
		list      = "/apis/shop.example/v2/coupons"
		create    = "/apis/shop.example/v2/namespaces/default/coupons"
		service   = "/api/v1/namespaces/shop/services/hook"
		slices    = "/apis/discovery.k8s.io/v1/namespaces/shop/endpointslices"
		endpoints = "/api/v1/namespaces/shop/endpoints/hook"
		ready     = `{items: [{endpoints: [{conditions: {ready: true}}]}]}`
	)
	broken := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusInternalServerError, "conversion webhook for shop.example/v2, Kind=Coupon failed")
	})
	failing := func(cause string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			refuse(w, http.StatusInternalServerError, "conversion webhook for shop.example/v2, Kind=Coupon failed: "+cause)
		}
	}
	hangUp := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for name, tc := range map[string]struct {
		answers      map[string]any
		dryRun, down bool
	}{
		"the list fails":                {answers: map[string]any{list: broken, service: `{}`, slices: ready}, down: true},
		"the list stalls":               {answers: map[string]any{list: stall, service: `{}`, slices: ready}, down: true},
		"the list has an object":        {answers: map[string]any{list: `{items: [{}]}`}},
		"the list is denied":            {answers: map[string]any{list: http.StatusForbidden, service: `{}`, slices: ready}},
		"the dry run succeeds":          {answers: map[string]any{create: `{}`}, dryRun: true},
		"the dry run fails":             {answers: map[string]any{create: broken, service: `{}`, slices: ready}, dryRun: true, down: true},
		"the webhook refuses the probe": {answers: map[string]any{create: failing(`invalid duration "a"`)}, dryRun: true},
		"the webhook crashes on it":     {answers: map[string]any{create: failing(`Post "https://hook.shop.svc:443/?timeout=30s": EOF`)}, dryRun: true},
		"the webhook's own call fails":  {answers: map[string]any{create: failing(`Post "https://vault.shop.svc/": connection refused`)}, dryRun: true},
		"nothing listens":               {answers: map[string]any{create: failing(`Post "https://hook.shop.svc:443/?timeout=30s": connection refused`), service: `{}`, slices: ready}, dryRun: true, down: true},
		"the dry run is cut off":        {answers: map[string]any{create: hangUp, service: `{}`, slices: ready}, dryRun: true, down: true},
		"the dry run is invalid":        {answers: map[string]any{create: http.StatusUnprocessableEntity, service: `{}`, slices: ready}, dryRun: true},
		"the Service is absent":         {answers: map[string]any{create: `{}`}, down: true},
		"no endpoint is ready":          {answers: map[string]any{service: `{}`, slices: strings.Replace(ready, "true", "false", 1)}, down: true},
		"old Endpoints are ready":       {answers: map[string]any{service: `{}`, endpoints: `{subsets: [{addresses: [{}]}]}`}},
		"the Service is an alias":       {answers: map[string]any{service: `{spec: {type: ExternalName}}`}},
		"all the evidence is denied":    {answers: map[string]any{service: 403, slices: 403, endpoints: 403}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newServer().set(list, `{items: []}`).set(crdPath+"coupons.shop.example", crdText("Coupon", webhook, "v1", "v2"))
			for path, answer := range tc.answers {
				s.set(path, answer)
			}
			live := s.live(t)
			if tc.dryRun {
				live.AllowDryRun()
			}
			for range 3 {
				if err := live.Usable(gr("coupons.shop.example").WithVersion("v2")); (err != nil) != tc.down {
					t.Fatalf("got %v, want down=%t", err, tc.down)
				}
			}
			if err := live.Usable(gr("coupons.shop.example").WithVersion("v1")); err != nil {
				t.Errorf("the storage version: %v", err)
			}
			if writes, dry := s.count("POST"), s.count("POST "+create+"?dryRun=All"); writes != dry || (writes > 0) != tc.dryRun {
				t.Errorf("%d writes, of which %d dry runs", writes, dry)
			}
			if n := s.count("GET " + list + "?limit=1"); n == 0 || n > 2 {
				t.Errorf("listed %d times, want once, or twice if that fails", n)
			}
		})
	}
}

const webhook = `{strategy: Webhook, webhook: {clientConfig: {service: {namespace: shop, name: hook}}}}`
