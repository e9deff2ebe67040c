package check

import (
	"slices"
	"sync"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/object"
)

const checkingWebhooks = "admission webhooks"

// deadWebhooks lists the target's and the source's webhooks that refuse all that they match.
// One behind a URL is taken to answer: a plan calls nothing but the API server.
func (c *Checker) deadWebhooks() (dead []*webhook) {
	backends := sync.OnceValues(c.backends)
	brought := sync.OnceValue(func() map[string]bool {
		services := map[string]bool{}
		for service := range c.Arriving(schema.GroupResource{Resource: "services"}) {
			services[c.Restore.Namespace(object.Namespace(service))+"/"+object.Name(service)] = true
		}
		return services
	})
	add := func(resource string, configuration object.Map, fromSource bool) {
		for _, fields := range mapsOf(configuration, "webhooks") {
			w := &webhook{ValidatingWebhook: typed[admissionv1.ValidatingWebhook](fields), configuration: object.RefTo(resource, "", object.Name(configuration)), brought: fromSource}
			// Only v1 fails closed by default.
			if w.ClientConfig.Service == nil || fields["failurePolicy"] == "Ignore" || w.FailurePolicy == nil && object.GVK(configuration).Version == "v1beta1" {
				continue
			}
			service := w.ClientConfig.Service.Namespace + "/" + w.ClientConfig.Service.Name
			ready, known := backends()
			up, exists := ready[service]
			if up || !known && (!fromSource || c.applies()) {
				continue
			}
			switch w.backendBrought = brought()[service]; {
			case w.backendBrought:
				w.down = "comes with it, and has no ready endpoint yet"
			case !known:
				w.down = "is not in the restore"
			case exists:
				w.down = "has no ready endpoint"
			default:
				w.down = "does not exist"
			}
			dead = append(dead, w)
		}
	}
	for _, resource := range []string{"mutatingwebhookconfigurations." + admissionv1.GroupName, "validatingwebhookconfigurations." + admissionv1.GroupName} {
		held, _ := c.listTarget(resource, checkingWebhooks)
		for _, configuration := range held {
			add(resource, configuration, false)
		}
		for configuration := range c.Arriving(schema.ParseGroupResource(resource)) {
			if !slices.ContainsFunc(held, func(other object.Map) bool { return object.Name(other) == object.Name(configuration) }) {
				add(resource, configuration, true)
			}
		}
	}
	return dead
}

// backends says of each Service of the target whether something answers behind it. It
// looks at both kinds of endpoints, since servers route by either.
func (c *Checker) backends() (ready map[string]bool, known bool) {
	services, known := c.listTarget("services", checkingWebhooks)
	endpointSlices, knowsSlices := c.listTarget("endpointslices."+discoveryv1.GroupName, checkingWebhooks)
	endpoints, knowsEndpoints := c.listTarget("endpoints", checkingWebhooks)
	ready = map[string]bool{}
	for _, service := range services {
		ready[key(service)] = object.String(service, "spec", "type") == "ExternalName" || !knowsSlices && !knowsEndpoints
	}
	answers := func(service string, some bool) {
		if _, exists := ready[service]; exists && some {
			ready[service] = true
		}
	}
	for _, slice := range endpointSlices {
		answers(object.Namespace(slice)+"/"+object.String(slice, "metadata", "labels", discoveryv1.LabelServiceName), cluster.HasReadyEndpoint(slice))
	}
	for _, e := range endpoints {
		answers(key(e), cluster.HasReadyEndpoint(e))
	}
	return ready, known
}
