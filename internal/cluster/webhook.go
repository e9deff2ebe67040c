package cluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// Usable implements Target. Where nothing shows the webhook to be down, it is up.
func (l *Live) Usable(gvr schema.GroupVersionResource) error { return l.usable(l.view.Load(), gvr) }

func (l *Live) usable(v *view, gvr schema.GroupVersionResource) error {
	crd, _ := v.crd(gvr.GroupResource()) // A CRD that cannot be read is no evidence.
	if crd == nil || !crd.NeedsWebhook(gvr.Version) {
		return nil
	}
	_, err := v.usable.get(gvr, func() (struct{}, error) {
		known, err := l.tryList(gvr)
		if !known && l.dryRun.Load() {
			known, err = l.tryCreate(crd, gvr)
		}
		if !known {
			return struct{}{}, l.serviceDown(crd)
		}
		if err != nil {
			err = fmt.Errorf("%w: %w", errWebhookDown, err)
		}
		return struct{}{}, err
	})
	return err
}

// tryList makes the server convert one stored object, if there is one.
func (l *Live) tryList(gvr schema.GroupVersionResource) (known bool, down error) {
	list, err := fetch(l.client.get(apiPath(gvr.GroupVersion()), gvr.Resource).Param("limit", "1"))
	if err != nil && !isLasting(err) {
		return true, err
	}
	return len(object.List(list, "items")) > 0, nil
}

// tryCreate makes the server convert a new object. It validates first, and calls
// admission webhooks, so most refusals say nothing about conversion.
func (l *Live) tryCreate(crd *CRD, gvr schema.GroupVersionResource) (known bool, down error) {
	obj := object.Map{}
	if s, err := crd.Schema(gvr.Version); err == nil {
		if filled, ok := smallest(s.Structural).(object.Map); ok {
			obj = filled
		}
	}
	object.SetGVK(obj, gvr.GroupVersion().WithKind(crd.Spec.Names.Kind))
	obj["metadata"] = object.Map{"name": "velero-skew-probe"}
	body, err := object.Encode(obj)
	if err != nil {
		return false, nil //nolint:nilerr // A probe that cannot be made is no evidence.
	}
	path := apiPath(gvr.GroupVersion())
	if crd.Spec.Scope != apiextensionsv1.ClusterScoped {
		path += "/namespaces/default"
	}
	_, err = fetch(l.client.discovery.RESTClient().Post().AbsPath(path, gvr.Resource).
		Param("dryRun", "All").SetHeader("Content-Type", "application/json").Body(body))
	// At the time limit either side may give up first, and the server may just hang up.
	var answer apierrors.APIStatus
	switch {
	case err == nil:
		return true, nil
	case !errors.As(err, &answer), apierrors.IsTimeout(err), strings.Contains(err.Error(), "conversion webhook"):
		return true, err
	default:
		return false, nil
	}
}

// smallest returns a value with just what the schema requires.
func smallest(s *structuralschema.Structural) any {
	if s == nil {
		return "a"
	}
	rules := s.ValueValidation
	if rules == nil {
		rules = new(structuralschema.ValueValidation)
	}
	switch {
	case s.Default.Object != nil:
		return object.CopyValue(s.Default.Object)
	case len(rules.Enum) > 0:
		return object.CopyValue(rules.Enum[0].Object)
	case s.Type == "string":
		return "a"
	case s.Type == "boolean":
		return false
	case s.Type == "integer", s.Type == "number", s.XIntOrString:
		if rules.Minimum != nil {
			return int64(*rules.Minimum)
		}
		return int64(1)
	case s.Type == "array":
		if rules.MinItems != nil && *rules.MinItems > 0 {
			return []any{smallest(s.Items)}
		}
		return []any{}
	}
	obj := object.Map{}
	for _, key := range rules.Required {
		child := s.Properties[key]
		obj[key] = smallest(&child)
	}
	return obj
}

func (c *CRD) webhookService() *apiextensionsv1.ServiceReference {
	if c.Spec.Conversion == nil || c.Spec.Conversion.Webhook == nil || c.Spec.Conversion.Webhook.ClientConfig == nil {
		return nil
	}
	return c.Spec.Conversion.Webhook.ClientConfig.Service
}

// serviceDown returns an error if a CRD's webhook is behind a Service that is
// absent, or that has no ready endpoint.
func (l *Live) serviceDown(crd *CRD) error {
	ref := crd.webhookService()
	if ref == nil {
		return nil
	}
	name := ref.Namespace + "/" + ref.Name
	_, err := l.view.Load().services.get(name, func() (struct{}, error) {
		service, err := fetch(l.client.get("/api/v1").Namespace(ref.Namespace).Resource("services").Name(ref.Name))
		switch {
		case apierrors.IsNotFound(err):
			return struct{}{}, fmt.Errorf("%w: Service %s does not exist", errWebhookDown, name)
		case object.String(service, "spec", "type") != "ExternalName" && l.noneReady(ref):
			return struct{}{}, fmt.Errorf("%w: Service %s has no ready endpoint", errWebhookDown, name)
		default:
			return struct{}{}, nil
		}
	})
	return err
}

// noneReady looks at both kinds of endpoints, since servers route by either.
func (l *Live) noneReady(ref *apiextensionsv1.ServiceReference) bool {
	list, sliceErr := fetch(l.client.get("/apis/discovery.k8s.io/v1").Namespace(ref.Namespace).Resource("endpointslices").
		Param("labelSelector", "kubernetes.io/service-name="+ref.Name))
	if anyOf(list, "items", func(slice object.Map) bool {
		return anyOf(slice, "endpoints", func(e object.Map) bool { return object.Get(e, "conditions", "ready") != false })
	}) {
		return false
	}
	endpoints, err := fetch(l.client.get("/api/v1").Namespace(ref.Namespace).Resource("endpoints").Name(ref.Name))
	if anyOf(endpoints, "subsets", func(s object.Map) bool { return len(object.List(s, "addresses")) > 0 }) {
		return false
	}
	return sliceErr == nil || err == nil || apierrors.IsNotFound(err)
}

func anyOf(obj object.Map, key string, holds func(object.Map) bool) bool {
	return slices.ContainsFunc(object.List(obj, key), func(item any) bool {
		m, ok := item.(object.Map)
		return ok && holds(m)
	})
}
