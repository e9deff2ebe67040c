package check

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// webhook is one that fails closed, behind a Service that does not answer now.
type webhook struct {
	*admissionv1.ValidatingWebhook
	configuration object.Ref
	// brought is set for one of the source's, and backendBrought if the source has its Service.
	brought, backendBrought bool
	// down says what is wrong with the Service.
	down string
}

// request is what a webhook's rules and selectors are held against.
type request struct {
	operation       admissionv1.OperationType
	resource        schema.GroupVersionResource
	namespace, name string
	object          object.Map
}

// webhooks finds the objects, and the pods of workloads, that a webhook without a backend blocks.
func webhooks(c *Checker) check {
	all := sync.OnceValue(c.deadWebhooks)
	return check{observe: func(s *subject) {
		if s.targetKeepsOwn() {
			return
		}
		for _, w := range all() {
			if w.brought && w.configuration == s.to && !w.backendBrought {
				f := w.finding("the webhook "+w.Name+" blocks all that it matches from then on, as its", finding.Warning)
				f.Related = nil
				s.report(f)
			}
			// No webhook is called for the objects that configure admission.
			if s.to.Resource.Group != admissionv1.GroupName {
				c.holdAgainst(w, s)
			}
		}
	}}
}

func (c *Checker) holdAgainst(w *webhook, s *subject) {
	r := request{admissionv1.Create, s.to.Resource.WithVersion(object.GVK(s.obj).Version), s.to.Namespace, s.to.Name, s.obj}
	if s.exists() {
		r.operation = admissionv1.Update
	}
	// What comes after a backend of the source may find it up. So may what follows a new
	// webhook closely, before the server has heard of it.
	sure := !w.brought && len(w.MatchConditions) == 0
	early := !c.applies() && velero.RestoresBefore(s.to.Resource, schema.GroupResource{Resource: "services"})
	if (!w.brought || !c.applies() && velero.RestoresBefore(w.configuration.Resource, s.to.Resource)) && c.matches(w, r) {
		f := w.finding("the webhook "+w.Name+" may block it, as its", finding.Warning)
		if sure && (!w.backendBrought || early) {
			if f = w.finding("the webhook "+w.Name+" blocks it, as its", finding.Error); !s.exists() {
				f.Effect = finding.Rejected
			}
		}
		s.report(f)
		return
	}
	// A controller tries again, until a backend that the source brings is up.
	if w.backendBrought || s.is("", "pods") || s.idle() {
		return
	}
	for _, template := range s.templates {
		if c.matches(w, request{admissionv1.Create, corev1.SchemeGroupVersion.WithResource("pods"), s.to.Namespace, "", template.Object}) {
			f := w.finding("the webhook "+w.Name+" may block its pods, as its", finding.Warning)
			if sure {
				f = w.finding("the webhook "+w.Name+" blocks its pods, as its", finding.Error)
			}
			s.report(f)
			return
		}
	}
}

func (w *webhook) finding(what string, severity finding.Severity) finding.Finding {
	service := w.ClientConfig.Service
	f := finding.Finding{Code: finding.AdmissionDown, Severity: severity, Message: fmt.Sprintf("%s Service %s/%s %s", what, service.Namespace, service.Name, w.down),
		Fix: "Start the webhook's backend first, or remove the webhook"}
	if w.brought {
		f.Fix = "Start the webhook's backend first, or leave the " + w.configuration.Resource.Resource + " for a second run"
	}
	return f.About(w.configuration)
}

func (c *Checker) matches(w *webhook, r request) bool {
	if !slices.ContainsFunc(w.Rules, func(rule admissionv1.RuleWithOperations) bool { return c.covers(w, rule, r) }) || !selects(w.ObjectSelector, object.Labels(r.object)) {
		return false
	}
	namespace := r.namespace
	if r.resource.GroupResource() == velero.Namespaces() {
		namespace = r.name
	}
	if namespace == "" {
		// A manifest may yet be given any namespace.
		served, _ := c.Target.Resource(r.resource.GroupResource())
		return !served.Namespaced || w.NamespaceSelector == nil || w.NamespaceSelector.Size() == 0
	}
	set := labels.Merge(c.namespaces()[namespace], labels.Set{corev1.LabelMetadataName: namespace})
	return selects(w.NamespaceSelector, set)
}

func (c *Checker) covers(w *webhook, rule admissionv1.RuleWithOperations, r request) bool {
	has := func(list []string, value string) bool {
		return slices.Contains(list, value) || slices.Contains(list, "*")
	}
	served, _ := c.Target.Resource(r.resource.GroupResource())
	scope := admissionv1.ClusterScope
	if r.namespace != "" || served.Namespaced {
		scope = admissionv1.NamespacedScope
	}
	return (has(rule.Resources, r.resource.Resource) || slices.Contains(rule.Resources, "*/*") || slices.Contains(rule.Resources, r.resource.Resource+"/*")) &&
		has(rule.APIGroups, r.resource.Group) &&
		(has(rule.APIVersions, r.resource.Version) || (w.MatchPolicy == nil || *w.MatchPolicy == admissionv1.Equivalent) && slices.ContainsFunc(rule.APIVersions, served.Serves)) &&
		(slices.Contains(rule.Operations, r.operation) || slices.Contains(rule.Operations, admissionv1.OperationAll)) &&
		(rule.Scope == nil || *rule.Scope == admissionv1.AllScopes || *rule.Scope == scope)
}

func selects(selector *metav1.LabelSelector, set labels.Set) bool {
	parsed, err := metav1.LabelSelectorAsSelector(cmp.Or(selector, &metav1.LabelSelector{}))
	return err == nil && parsed.Matches(set)
}
