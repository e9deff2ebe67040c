package harness

import (
	"io"
	"net/http"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/velero-skew/velero-skew/internal/object"
)

// routeCustomObjects serves the target's own objects, and takes those that the plugin creates.
func (s *server) routeCustomObjects(mux *http.ServeMux) {
	const collection = "/apis/{group}/{version}/namespaces/{namespace}/{resource}"
	mux.HandleFunc("GET "+collection+"/{name}", func(w http.ResponseWriter, r *http.Request) {
		for _, obj := range s.held(r) {
			if object.Namespace(obj) == r.PathValue("namespace") && object.Name(obj) == r.PathValue("name") {
				reply(w, http.StatusOK, obj)
				return
			}
		}
		refuse(w, http.StatusNotFound, metav1.StatusReasonNotFound, "no such object")
	})
	mux.HandleFunc("PATCH "+collection+"/{name}", func(w http.ResponseWriter, r *http.Request) {
		if !r.URL.Query().Has("dryRun") || slices.Contains(s.c.Target.Denied, r.PathValue("name")) {
			refuse(w, http.StatusBadRequest, metav1.StatusReasonBadRequest, "admission webhook denied the request")
			return
		}
		reply(w, http.StatusOK, s.held(r)[0])
	})
	mux.HandleFunc("POST "+collection, func(w http.ResponseWriter, r *http.Request) {
		if s.c.Target.WebhookDown {
			refuse(w, http.StatusInternalServerError, metav1.StatusReasonInternalError, "conversion webhook failed: connection refused")
			return
		}
		body, _ := io.ReadAll(r.Body)
		obj, err := object.Decode(body)
		if err != nil || slices.Contains(s.c.Target.Denied, object.Name(obj)) {
			refuse(w, http.StatusBadRequest, metav1.StatusReasonBadRequest, "admission webhook denied the request")
			return
		}
		if !r.URL.Query().Has("dryRun") {
			s.created = append(s.created, obj)
		}
		reply(w, http.StatusCreated, obj)
	})
}

// held returns the objects of the resource that a request names.
func (s *server) held(r *http.Request) []object.Map {
	return slices.DeleteFunc(slices.Concat(s.c.Existing, s.created), func(obj object.Map) bool {
		return refOf(obj).Resource.String() != r.PathValue("resource")+"."+r.PathValue("group")
	})
}
