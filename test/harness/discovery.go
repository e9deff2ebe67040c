package harness

import (
	"net/http"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"
)

func (s *server) routeDiscovery(mux *http.ServeMux) {
	mux.HandleFunc("GET /version", func(w http.ResponseWriter, _ *http.Request) {
		minor := strings.TrimPrefix(s.c.Target.Kubernetes, "1.")
		reply(w, http.StatusOK, version.Info{Major: "1", Minor: minor, GitVersion: "v1." + minor + ".0"})
	})
	mux.HandleFunc("GET /api", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, metav1.APIVersions{Versions: []string{"v1"}})
	})
	mux.HandleFunc("GET /apis", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, s.groups()) })
	mux.HandleFunc("GET /api/{version}", s.listResources)
	mux.HandleFunc("GET /apis/{group}/{version}", s.listResources)
}

// groups orders a group's versions as Kubernetes does, unless the case lists them.
func (s *server) groups() metav1.APIGroupList {
	var names []string
	versions := map[string][]string{}
	for _, r := range s.resources {
		if r.Group != "" && versions[r.Group] == nil {
			names = append(names, r.Group)
		}
		versions[r.Group] = append(versions[r.Group], r.Versions...)
	}
	var list metav1.APIGroupList
	for _, name := range names {
		slices.SortFunc(versions[name], func(a, b string) int { return version.CompareKubeAwareVersionStrings(b, a) })
		ordered := versions[name]
		for _, r := range s.c.Target.Serves {
			if r.Group == name {
				ordered = slices.Concat(r.Versions, ordered)
			}
		}
		group := metav1.APIGroup{Name: name}
		for i, v := range ordered {
			if slices.Index(ordered, v) == i {
				group.Versions = append(group.Versions, metav1.GroupVersionForDiscovery{GroupVersion: name + "/" + v, Version: v})
			}
		}
		group.PreferredVersion = group.Versions[0]
		list.Groups = append(list.Groups, group)
	}
	return list
}

func (s *server) listResources(w http.ResponseWriter, r *http.Request) {
	gv := schema.GroupVersion{Group: r.PathValue("group"), Version: r.PathValue("version")}
	if slices.Contains(s.c.Target.Failing, gv.Group) {
		refuse(w, http.StatusServiceUnavailable, metav1.StatusReasonServiceUnavailable, "the server is currently unable to handle the request")
		return
	}
	list := metav1.APIResourceList{GroupVersion: gv.String()}
	for _, served := range s.resources {
		if served.Group == gv.Group && served.Serves(gv.Version) {
			list.APIResources = append(list.APIResources, metav1.APIResource{
				Name: served.Plural, SingularName: served.Singular, ShortNames: served.ShortNames, Kind: served.Kind,
				Namespaced: served.Namespaced, Verbs: []string{"create", "get", "list"},
			})
		}
	}
	reply(w, http.StatusOK, list)
}
