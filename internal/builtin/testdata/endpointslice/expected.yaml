# zone and host move, and need no note
object:
  addressType: FQDN
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - db.example.com
    nodeName: node-a
    zone: zone-1
  kind: EndpointSlice
  metadata:
    name: web
---
# a user's other keys are lost
lost:
- critical: false
  path: endpoints[0].topology["kubernetes.io/hostname"]
  reason: discovery.k8s.io/v1 keeps only an endpoint's zone and node
- critical: false
  path: endpoints[0].topology.rack
  reason: discovery.k8s.io/v1 keeps only an endpoint's zone and node
object:
  addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 192.0.2.1
    nodeName: node-b
  kind: EndpointSlice
  metadata:
    name: web
---
# the controller's other keys are not
changed:
- path: endpoints[0].topology["topology.kubernetes.io/region"]
  reason: 'left out: a controller copied it from the node, and discovery.k8s.io/v1
    has no place for it'
object:
  addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 192.0.2.1
  kind: EndpointSlice
  metadata:
    labels:
      endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io
    name: web
---
# a v1 copy of an old slice keeps its node
changed:
- path: endpoints[0].deprecatedTopology
  reason: moved to nodeName and zone, because the target ignores it in a new object
lost:
- critical: false
  path: endpoints[0].deprecatedTopology.rack
  reason: discovery.k8s.io/v1 keeps only an endpoint's zone and node
object:
  addressType: IPv4
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 192.0.2.1
    nodeName: node-a
  kind: EndpointSlice
  metadata:
    name: web
---
# going back to 1.17 keeps the node in the topology
object:
  addressType: IPv4
  apiVersion: discovery.k8s.io/v1beta1
  endpoints:
  - addresses:
    - 192.0.2.1
    topology:
      kubernetes.io/hostname: node-a
      topology.kubernetes.io/zone: zone-1
  kind: EndpointSlice
  metadata:
    name: web
---
# IP becomes the family of the addresses
changed:
- path: addressType
  reason: set to IPv6, the family of its addresses, because the target rejects IP
object:
  addressType: IPv6
  apiVersion: discovery.k8s.io/v1
  endpoints:
  - addresses:
    - 2001:db8::1
  kind: EndpointSlice
  metadata:
    name: web
---
# with both families it fails
error: 'addressType: the slice mixes IPv4 and IPv6 addresses, which the target rejects.
  Split it in two'
---
# a loopback address fails
error: 'endpoints[0].addresses[0]: 127.0.0.1 is a loopback, link-local or unspecified
  address, which the target rejects. Use one that other nodes can reach'
