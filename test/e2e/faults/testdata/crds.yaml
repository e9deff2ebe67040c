# The target's BGPPeer lacks spec.vrf, which MetalLB's pack rates as critical.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: bgppeers.metallb.io}
spec:
  group: metallb.io
  scope: Namespaced
  names: {plural: bgppeers, kind: BGPPeer}
  versions:
  - name: v1beta2
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              myASN: {type: integer}
              peerASN: {type: integer}
              peerAddress: {type: string}
