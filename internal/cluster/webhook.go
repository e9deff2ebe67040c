package cluster

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/velero-skew/velero-skew/internal/object"
)

// The errors of Usable start with one of these.
const (
	webhookDown = "its conversion webhook is down"
	cannotList  = "its conversion webhook answers, but the objects that the target has cannot be listed in this version"
)

var errWebhookDown = errors.New(webhookDown)

// OnlyUnlistable reports whether an error of Usable leaves creating objects possible.
// It goes by the text, which is all that a snapshot keeps.
func OnlyUnlistable(err error) bool { return err != nil && strings.HasPrefix(err.Error(), cannotList) }

// Usable implements Target. Where nothing shows the webhook to be down, it is up.
func (l *Live) Usable(gvr schema.GroupVersionResource) error {
	crd, _ := l.CRD(gvr.GroupResource()) // A CRD that cannot be read is no evidence.
	if crd == nil || !crd.NeedsWebhook(gvr.Version) || !crd.Has(gvr.Version) {
		return nil
	}
	_, err := l.view.Load().usable.Get(gvr, func() (struct{}, error) { return struct{}{}, l.probe(crd, gvr) })
	return err
}

// probe has the server convert one stored object, or else a new one.
func (l *Live) probe(crd *CRD, gvr schema.GroupVersionResource) error {
	list, listErr := l.evidence(l.get(apiPath(gvr.GroupVersion()), gvr.Resource).Param("limit", "1"))
	if absent(listErr) {
		listErr = nil
	}
	up, down := len(object.List(list, "items")) > 0 || crd.answered(listErr), listErr
	if !up && l.dryRun.Load() && !timedOut(listErr) {
		err := l.tryCreate(crd, gvr)
		// The server validates first, and calls admission webhooks, so most refusals say
		// nothing about conversion. At the time limit it may just hang up.
		var answer apierrors.APIStatus
		up = err == nil || crd.answered(err)
		if !up && (!errors.As(err, &answer) || apierrors.IsTimeout(err) || Mentions(err, "conversion webhook")) {
			down = err
		}
	}
	switch {
	case up && listErr != nil:
		return fmt.Errorf("%s: %w", cannotList, listErr)
	case up:
		return nil
	case down != nil:
		return fmt.Errorf("%w: %w", errWebhookDown, down)
	default:
		return l.serviceDown(crd)
	}
}

var conversionFailure = regexp.MustCompile(`(?s)conversion webhook for .*? (?:failed: (.*)|returned |generated )`)

// answered reports whether an error of the API server shows that it reached the
// webhook. One that refuses the object, or crashes on it, is up.
func (c *CRD) answered(err error) bool {
	match := conversionFailure.FindStringSubmatch(fmt.Sprint(err))
	if match == nil {
		return false
	}
	// The server's own words for 503 and 504 come from a proxy with nothing behind it.
	cause := match[1]
	if strings.HasPrefix(cause, "the server is currently unable") || strings.HasPrefix(cause, "the server was unable to return") {
		return false
	}
	request, isRequest := strings.CutPrefix(cause, "Post ")
	hungUp := strings.HasSuffix(cause, "EOF") || strings.Contains(cause, "stream error")
	return hungUp || !isRequest || !strings.HasPrefix(strings.TrimPrefix(request, `"`), c.webhookAddress())
}

// webhookAddress is how the URL that the server calls starts.
func (c *CRD) webhookAddress() string {
	if ref := c.webhookService(); ref != nil {
		return "https://" + ref.Name + "." + ref.Namespace + ".svc"
	}
	address, err := url.Parse(ptr.Deref(c.webhookClient().URL, ""))
	if err != nil {
		return ""
	}
	return "https://" + address.Host
}

func (l *Live) tryCreate(crd *CRD, gvr schema.GroupVersionResource) error {
	obj := object.Map{}
	if s, err := l.custom.Of(crd, gvr.Version, l.Minor()); err == nil {
		if filled, ok := smallest(s.Structural).(object.Map); ok {
			obj = filled
		}
	}
	object.SetGVK(obj, gvr.GroupVersion().WithKind(crd.Spec.Names.Kind))
	obj["metadata"] = object.Map{"name": "velero-skew-probe"}
	body, _ := object.Encode(obj) // It is made of JSON values.
	path := apiPath(gvr.GroupVersion())
	if crd.Spec.Scope != apiextensionsv1.ClusterScoped {
		path += "/namespaces/default"
	}
	_, err := l.evidence(l.discovery.RESTClient().Post().AbsPath(path, gvr.Resource).
		Param("dryRun", "All").SetHeader("Content-Type", "application/json").Body(body))
	return err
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

func (c *CRD) webhookClient() *apiextensionsv1.WebhookClientConfig {
	if webhook := c.Spec.Conversion.Webhook; webhook != nil && webhook.ClientConfig != nil {
		return webhook.ClientConfig
	}
	return new(apiextensionsv1.WebhookClientConfig)
}

func (c *CRD) webhookService() *apiextensionsv1.ServiceReference { return c.webhookClient().Service }
