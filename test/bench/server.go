package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/version"

	"github.com/velero-skew/velero-skew/internal/object"
)

// serve starts as much of an API server as `skew verify` needs for Deployments, their Pods
// and claims. The objects are in one namespace, and each list is one page.
func serve(objects []object.Map) (_ *httptest.Server, kubeconfig []byte) {
	resources := func(groupVersion string, kinds map[string]string) (list metav1.APIResourceList) {
		list.GroupVersion = groupVersion
		for name, kind := range kinds {
			list.APIResources = append(list.APIResources, metav1.APIResource{
				Name: name, Kind: kind, Namespaced: kind != "StorageClass", Verbs: []string{"create", "get", "list"},
			})
		}
		return list
	}
	group := func(name string) metav1.APIGroup {
		v1 := metav1.GroupVersionForDiscovery{GroupVersion: name + "/v1", Version: "v1"}
		return metav1.APIGroup{Name: name, Versions: []metav1.GroupVersionForDiscovery{v1}, PreferredVersion: v1}
	}
	answers := map[string]any{
		"/version":                version.Info{Major: "1", Minor: "34", GitVersion: "v1.34.0"},
		"/api":                    metav1.APIVersions{Versions: []string{"v1"}},
		"/apis":                   metav1.APIGroupList{Groups: []metav1.APIGroup{group("apps"), group("storage.k8s.io")}},
		"/api/v1":                 resources("v1", map[string]string{"pods": "Pod", "persistentvolumeclaims": "PersistentVolumeClaim"}),
		"/apis/apps/v1":           resources("apps/v1", map[string]string{"deployments": "Deployment"}),
		"/apis/storage.k8s.io/v1": resources("storage.k8s.io/v1", map[string]string{"storageclasses": "StorageClass"}),
	}
	lists := map[string][]object.Map{"configmaps": {}, "events": {}}
	for resource, items := range byResource(objects) {
		lists[resource.Resource] = items
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := answers[r.URL.Path]
		if items, ok := lists[path.Base(r.URL.Path)]; ok {
			answer = object.Map{"apiVersion": "v1", "kind": "List", "items": items}
		}
		if answer == nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer) // The client reports an answer that is cut off.
	}))
	return server, fmt.Appendf(nil, `{apiVersion: v1, kind: Config, current-context: bench,
  contexts: [{name: bench, context: {cluster: bench}}], clusters: [{name: bench, cluster: {server: %q}}]}`, server.URL)
}
