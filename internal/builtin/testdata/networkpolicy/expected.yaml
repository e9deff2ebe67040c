# only the group changes
object:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    name: web
  spec:
    ingress:
    - from:
      - ipBlock:
          cidr: 10.0.0.0/8
          except:
          - 10.1.0.0/16
    podSelector: {}
---
# an exception of the whole block fails
error: 'spec.egress[0].to[0].ipBlock.except[0]: it is as wide as the cidr, which the
  target rejects. Narrow it, or remove the peer and a rule that has no other'
