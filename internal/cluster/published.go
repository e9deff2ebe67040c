package cluster

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// Schema implements Target. It comes from the kind's CRD, else from the server's
// OpenAPI, else from the embedded data of the same minor.
func (l *Live) Schema(gvk schema.GroupVersionKind) (*validation.Schema, error) {
	r, err := serving(l, gvk)
	if err != nil {
		return nil, err
	}
	crd, crdErr := l.CRD(r.GroupResource())
	if crd != nil {
		return l.custom.Of(crd, gvk.Version, l.Minor())
	}
	return l.view.Load().schemas.Get(gvk, func() (*validation.Schema, error) {
		doc, err := l.document(gvk)
		switch {
		case err == nil:
			return doc.Schema(gvk, l.Minor())
		case crdErr != nil:
			// Not wrapped: that OpenAPI lacks the kind is no proof that it has no schema.
			return nil, fmt.Errorf("the schema of %s cannot be had: %w; %s", validation.KindName(gvk), crdErr, err.Error())
		default:
			return nil, err
		}
	})
}

// document finds the OpenAPI document that describes a kind.
func (l *Live) document(gvk schema.GroupVersionKind) (*validation.Document, error) {
	from := &l.view.Load().added
	if validation.BuiltinGroup(gvk.Group) {
		from = &l.builtin
	}
	var failure error
	// One group version in v3 is a fraction of v2, which has the whole cluster.
	for _, path := range []string{"/openapi/v3" + apiPath(gvk.GroupVersion()), "/openapi/v2"} {
		doc, err := from.Get(path, func() (*validation.Document, error) { return l.openAPI(path) })
		if err == nil && doc.Describes(gvk) {
			return doc, nil
		}
		if !absent(err) {
			failure = cmp.Or(failure, l.Failed("the schemas in "+path, err))
		}
	}
	if from == &l.builtin {
		doc, err := from.Get("embedded", func() (*validation.Document, error) { return validation.OfRelease(l.Minor()) })
		if err == nil && doc.Describes(gvk) {
			return doc, nil
		}
	}
	if failure != nil {
		return nil, fmt.Errorf("the schema of %s cannot be had: %w", validation.KindName(gvk), failure)
	}
	return nil, fmt.Errorf("%w for %s: the server's OpenAPI is absent or denied, or leaves it out", validation.ErrNoSchema, validation.KindName(gvk))
}
