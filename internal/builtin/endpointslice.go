package builtin

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/velero-skew/velero-skew/internal/builtin/releases"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	discoveryV1 = "discovery.k8s.io/v1"
	zoneKey     = "topology.kubernetes.io/zone"
	hostKey     = "kubernetes.io/hostname"
)

func (r registry) endpointSlices() {
	const kind = "EndpointSlice.discovery.k8s.io"
	r.alike("EndpointSlice", "discovery.k8s.io/v1alpha1", "discovery.k8s.io/v1beta1")
	r.link("EndpointSlice", "discovery.k8s.io/v1beta1", discoveryV1,
		direction{"The zone and host name in `topology` become `zone` and `nodeName`. Its other keys are lost.", endpointSliceToV1},
		direction{"`zone`, `nodeName` and `deprecatedTopology` go into `topology`.", endpointSliceFromV1})
	r.fix("endpoint-topology", "`deprecatedTopology`, which v1 ignores in a new object, is treated like `topology`.", fixDeprecatedTopology, kind)
	r.fix("address-type", "The address type `IP` becomes `IPv4` or `IPv6`. A slice with both fails.", fixAddressType, kind)
	r.check("From 1.21, a loopback, link-local or unspecified address fails.", checkEndpointAddresses, kind)
}

func endpointSliceToV1(obj object.Map, c *catalog.Context) error {
	for i, endpoint := range object.Maps(obj["endpoints"]) {
		dissolveTopology(obj, i, endpoint, "topology", c)
	}
	return nil
}

func fixDeprecatedTopology(obj object.Map, c *catalog.Context) error {
	if obj["apiVersion"] != discoveryV1 {
		return nil
	}
	for i, endpoint := range object.Maps(obj["endpoints"]) {
		if len(object.Child(endpoint, "deprecatedTopology")) > 0 && dissolveTopology(obj, i, endpoint, "deprecatedTopology", c) {
			c.Change(object.Keys("endpoints").Index(i).Key("deprecatedTopology"), "moved to nodeName and zone, because the target ignores it in a new object")
		}
	}
	return nil
}

// dissolveTopology empties an endpoint's topology, and reports whether any of it
// has a field of its own in v1.
func dissolveTopology(slice object.Map, i int, endpoint object.Map, field string, c *catalog.Context) (moved bool) {
	topology := object.Child(endpoint, field)
	if topology == nil {
		return false
	}
	delete(endpoint, field)
	if zone := object.String(topology, zoneKey); zone != "" && (endpoint["zone"] == nil || endpoint["zone"] == zone) {
		endpoint["zone"], moved = take(topology, zoneKey), true
	}
	host := object.String(topology, hostKey)
	if endpoint["nodeName"] == host || endpoint["nodeName"] == nil && len(validation.IsDNS1123Subdomain(host)) == 0 {
		endpoint["nodeName"], moved = take(topology, hostKey), true
	}
	generated := object.String(slice, "metadata", "labels", "endpointslice.kubernetes.io/managed-by") == "endpointslice-controller.k8s.io"
	for _, key := range sortedKeys(topology) {
		path := object.Keys("endpoints").Index(i).Key(field, key)
		if generated {
			c.Change(path, "left out: a controller copied it from the node, and "+discoveryV1+" has no place for it")
		} else {
			c.Lose(path, discoveryV1+" keeps only an endpoint's zone and node")
		}
	}
	return moved
}

func endpointSliceFromV1(obj object.Map, c *catalog.Context) error {
	for _, endpoint := range object.Maps(obj["endpoints"]) {
		move(endpoint, "deprecatedTopology", endpoint, "topology")
		move(endpoint, "zone", endpoint, "topology", zoneKey)
		node := object.String(endpoint, "nodeName")
		if node != "" && object.Get(endpoint, "topology", hostKey) == nil && len(validation.IsValidLabelValue(node)) == 0 {
			put(endpoint, node, "topology", hostKey)
		}
		// Until 1.21 the topology is the only place for the node.
		if targetBefore(c, 21) && object.String(endpoint, "topology", hostKey) == node {
			delete(endpoint, "nodeName")
		}
	}
	return nil
}

func fixAddressType(obj object.Map, c *catalog.Context) error {
	if kind := obj["addressType"]; kind != "IP" && kind != nil || targetBefore(c, 17) {
		return nil
	}
	var v4, v6 bool
	for _, endpoint := range object.Maps(obj["endpoints"]) {
		for _, address := range object.List(endpoint, "addresses") {
			text, _ := address.(string)
			if addr, ok := releases.ParseLegacyIP(text); ok {
				v4, v6 = v4 || addr.Unmap().Is4(), v6 || !addr.Unmap().Is4()
			}
		}
	}
	switch {
	case v4 && v6:
		return catalog.ErrorAt(object.Keys("addressType"), "the slice mixes IPv4 and IPv6 addresses, which the target rejects",
			"Split it in two")
	case v6:
		obj["addressType"] = "IPv6"
	default:
		obj["addressType"] = "IPv4"
	}
	c.Change(object.Keys("addressType"), fmt.Sprintf("set to %s, the family of its addresses, because the target rejects IP", obj["addressType"]))
	return nil
}

func checkEndpointAddresses(obj object.Map, c *catalog.Context) error {
	if obj["addressType"] == "FQDN" || !since(c, 21) {
		return nil
	}
	for i, endpoint := range object.Maps(obj["endpoints"]) {
		for j, address := range object.List(endpoint, "addresses") {
			text, _ := address.(string)
			addr, ok := releases.ParseLegacyIP(text)
			if ok && (addr.IsUnspecified() || addr.IsLoopback() || addr.IsLinkLocalUnicast() || addr.IsLinkLocalMulticast()) {
				return catalog.ErrorAt(object.Keys("endpoints").Index(i).Key("addresses").Index(j),
					addr.String()+" is a loopback, link-local or unspecified address, which the target rejects", "Use one that other nodes can reach")
			}
		}
	}
	return nil
}
