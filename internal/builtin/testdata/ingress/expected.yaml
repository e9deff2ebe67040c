# backends move, and need no note
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: web
  spec:
    defaultBackend:
      service:
        name: web
        port:
          number: 80
    rules:
    - host: shop.example.com
      http:
        paths:
        - backend:
            service:
              name: web
              port:
                name: http
          path: /
          pathType: ImplementationSpecific
        - backend:
            resource:
              apiGroup: example.com
              kind: Bucket
              name: img
          path: /img
          pathType: Prefix
    tls:
    - hosts:
      - shop.example.com
      secretName: tls
---
# a manifest gets a path type, and a quoted port is a number
changed:
- path: spec.rules[0].http.paths[0].pathType
  reason: set to ImplementationSpecific, its default before the conversion
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: web
  spec:
    rules:
    - http:
        paths:
        - backend:
            service:
              name: web
              port:
                number: 80
          pathType: ImplementationSpecific
---
# going back to 1.17 leaves out only the default path type
changed:
- path: spec.rules[0].http.paths[0].pathType
  reason: 'left out: the target has no path types, and leaves every path to the controller'
object:
  apiVersion: networking.k8s.io/v1beta1
  kind: Ingress
  metadata:
    name: web
  spec:
    backend:
      serviceName: web
      servicePort: 80
    rules:
    - http:
        paths:
        - backend:
            serviceName: a
            servicePort: http
          path: /a
        - backend:
            serviceName: b
            servicePort: 80
          path: /b
          pathType: Exact
---
# a v1 manifest without a path type gets one
changed:
- path: spec.rules[0].http.paths[0].pathType
  reason: set to ImplementationSpecific, its default before the conversion
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: web
  spec:
    rules:
    - http:
        paths:
        - backend:
            service:
              name: a
              port:
                number: 80
          path: /
          pathType: ImplementationSpecific
---
# a secret in another namespace fails
error: 'spec.tls[0].secretName: "certs/wildcard" is not a Secret''s name, which networking.k8s.io/v1
  requires. Name a Secret in the Ingress''s own namespace'
---
# a relative path under a wildcard host fails
error: 'spec.rules[0].http.paths[0].path: it does not start with /, which networking.k8s.io/v1
  rejects. Correct the path'
---
# a double slash in a prefix fails
error: 'spec.rules[0].http.paths[0].path: it contains //, which networking.k8s.io/v1
  rejects. Correct the path'
---
# a wildcard host without paths keeps its rule
changed:
- path: spec.rules[0].http
  reason: 'left out: it has no paths, which networking.k8s.io/v1 rejects'
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    name: web
  spec:
    rules:
    - host: '*.example.com'
---
# one class named twice stays where the target takes that
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    annotations:
      kubernetes.io/ingress.class: public
    name: web
  spec:
    defaultBackend:
      service:
        name: web
        port:
          number: 80
    ingressClassName: public
---
# one class named twice is named once for 1.24
changed:
- path: spec.ingressClassName
  reason: 'left out: the annotation kubernetes.io/ingress.class names the same class,
    and the target rejects both together'
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata:
    annotations:
      kubernetes.io/ingress.class: public
    name: web
  spec:
    defaultBackend:
      service:
        name: web
        port:
          number: 80
---
# with two classes it fails
error: 'spec.ingressClassName: it is "private" and the annotation kubernetes.io/ingress.class
  is "public", which the target rejects. Remove one: controllers differ on which wins'
---
# between like clusters a rejection is foreseen too
error: 'spec.tls[0].secretName: "certs/wildcard" is not a Secret''s name, which networking.k8s.io/v1
  requires. Name a Secret in the Ingress''s own namespace'
---
# a class's default scope is written out where the target has scopes
changed:
- path: spec.parameters.scope
  reason: set to Cluster, its default before the conversion
object:
  apiVersion: networking.k8s.io/v1beta1
  kind: IngressClass
  metadata:
    name: web
  spec:
    controller: example.com/ingress
    parameters:
      kind: Settings
      name: web
      scope: Cluster
---
# a class gets no scope where the target has none
object:
  apiVersion: networking.k8s.io/v1beta1
  kind: IngressClass
  metadata:
    name: web
  spec:
    controller: example.com/ingress
    parameters:
      kind: Settings
      name: web
