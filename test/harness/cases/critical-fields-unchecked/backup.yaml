apiVersion: metallb.io/v1beta2
kind: BGPPeer
metadata: {name: confined, namespace: net}
spec: {myASN: 1, peerASN: 2, peerAddress: 192.0.2.2, vrf: red}
---
apiVersion: metallb.io/v1beta1
kind: Community
metadata: {name: names, namespace: net}
