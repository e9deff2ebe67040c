apiVersion: velero-skew/v1
kind: RulePack
name: cert-manager
title: cert-manager
description: v1alpha2, v1alpha3 and v1beta1 to v1, and back.
groups: [cert-manager.io, acme.cert-manager.io]

steps:
- kinds: [Certificate]
  from: cert-manager.io/v1alpha2
  to: cert-manager.io/v1alpha3
  summary: organization moves into subject.
  do:
  - {move: spec.organization, to: spec.subject.organizations}
- kinds: [Certificate]
  from: cert-manager.io/v1alpha3
  to: cert-manager.io/v1beta1
  summary: The key's algorithm, encoding and size move into privateKey.
  do:
  - {map: spec.keyAlgorithm, values: {rsa: RSA, ecdsa: ECDSA}}
  - {map: spec.keyEncoding, values: {pkcs1: PKCS1, pkcs8: PKCS8}}
  - {move: spec.keyAlgorithm, to: spec.privateKey.algorithm}
  - {move: spec.keyEncoding, to: spec.privateKey.encoding}
  - {move: spec.keySize, to: spec.privateKey.size}
- kinds: [Certificate]
  from: cert-manager.io/v1beta1
  to: cert-manager.io/v1
  summary: uriSANs and emailSANs are renamed.
  do:
  - {move: spec.uriSANs, to: spec.uris}
  - {move: spec.emailSANs, to: spec.emailAddresses}
  # signatureAlgorithm came with v1.18, as did the new default.
  - warn: "spec.privateKey.rotationPolicy: unset meant Never, and means Always from cert-manager v1.18; set Never if the key must outlive a renewal"
    if: "!object.?spec.?privateKey.?rotationPolicy.hasValue() && target.has('spec.signatureAlgorithm')"
- kinds: [CertificateRequest, Issuer, ClusterIssuer]
  from: cert-manager.io/v1alpha2
  to: cert-manager.io/v1alpha3
- kinds: [CertificateRequest]
  from: cert-manager.io/v1alpha3
  to: cert-manager.io/v1beta1
  summary: csr becomes request.
  do:
  - {move: spec.csr, to: spec.request}
- kinds: [Issuer, ClusterIssuer]
  from: cert-manager.io/v1alpha3
  to: cert-manager.io/v1beta1
  summary: Three DNS providers are renamed.
  do:
  - each: spec.acme.solvers[].dns01
    do: &dns-providers
    - {move: acmedns, to: acmeDNS}
    - {move: azuredns, to: azureDNS}
    - {move: clouddns, to: cloudDNS}
- kinds: [CertificateRequest, Issuer, ClusterIssuer]
  from: cert-manager.io/v1beta1
  to: cert-manager.io/v1
- kinds: [Order, Challenge]
  from: acme.cert-manager.io/v1alpha2
  to: acme.cert-manager.io/v1alpha3
- kinds: [Order]
  from: acme.cert-manager.io/v1alpha3
  to: acme.cert-manager.io/v1beta1
  summary: csr becomes request.
  do:
  - {move: spec.csr, to: spec.request}
- kinds: [Challenge]
  from: acme.cert-manager.io/v1alpha3
  to: acme.cert-manager.io/v1beta1
  summary: authzURL, the type's values and three DNS providers are renamed.
  do:
  - {move: spec.authzURL, to: spec.authorizationURL}
  - {map: spec.type, values: {http-01: HTTP-01, dns-01: DNS-01}}
  - {each: spec.solver.dns01, do: *dns-providers}
- kinds: [Order, Challenge]
  from: acme.cert-manager.io/v1beta1
  to: acme.cert-manager.io/v1

fixes:
- name: repairs
  kinds: [Certificate]
  when: rejected
  summary: rotationPolicy is spelled as the enum wants it.
  do:
  - {map: spec.privateKey.rotationPolicy, values: {always: Always, never: Never}}

skips:
- name: generated
  kinds: [CertificateRequest]
  ownedBy: [Certificate]
  reason: cert-manager makes a new request when its Certificate needs one
- name: one-time
  kinds: [CertificateRequest, Order, Challenge]
  oneTime: true
  reason: it is a one-time request, and would have a certificate issued again

examples:
- name: a v1alpha2 Certificate keeps its subject and its key
  object:
    apiVersion: cert-manager.io/v1alpha2
    kind: Certificate
    metadata: {name: ledger, namespace: bank}
    spec: &alpha
      organization: [Bank]
      subject: {countries: [NZ]}
      keyAlgorithm: ecdsa
      keyEncoding: pkcs8
      keySize: 384
      uriSANs: ["spiffe://bank.test/ledger"]
      emailSANs: [pki@bank.test]
  want:
    apiVersion: cert-manager.io/v1
    spec: &v1
      subject: {countries: [NZ], organizations: [Bank]}
      privateKey: {algorithm: ECDSA, encoding: PKCS8, size: 384}
      uris: ["spiffe://bank.test/ledger"]
      emailAddresses: [pki@bank.test]
- name: a v1 Certificate goes all the way back
  object: {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: ledger, namespace: bank}, spec: *v1}
  want: {apiVersion: cert-manager.io/v1alpha2, spec: *alpha}
- name: the new default of rotationPolicy gets a warning
  target: {has: spec.signatureAlgorithm}
  object: {apiVersion: cert-manager.io/v1beta1, kind: Certificate, metadata: {name: ledger, namespace: bank}, spec: {secretName: ledger}}
  want: {apiVersion: cert-manager.io/v1}
  warns: [means Always from cert-manager v1.18]
- name: an issuer keeps its DNS solvers
  object:
    apiVersion: cert-manager.io/v1alpha2
    kind: ClusterIssuer
    metadata: {name: public}
    spec: {acme: {solvers: [{http01: {}}, {dns01: {clouddns: {project: bank}}}]}}
  want:
    apiVersion: cert-manager.io/v1
    spec: {acme: {solvers: [{http01: {}}, {dns01: {cloudDNS: {project: bank}}}]}}
- name: a Challenge in a backup is skipped
  target: {serves: acme.cert-manager.io/v1}
  object: &challenge
    apiVersion: acme.cert-manager.io/v1alpha2
    kind: Challenge
    metadata: {name: ledger-1, namespace: bank}
    spec: {type: dns-01, authzURL: "https://acme.test/1", solver: {dns01: {azuredns: {hostedZoneName: bank.test}}}}
  skipped: one-time request
- name: a Challenge in a manifest converts
  manifest: true
  object: *challenge
  want:
    apiVersion: acme.cert-manager.io/v1
    spec: {type: DNS-01, authorizationURL: "https://acme.test/1", solver: {dns01: {azureDNS: {hostedZoneName: bank.test}}}}
- name: a request that a Certificate owns is skipped
  object:
    apiVersion: cert-manager.io/v1
    kind: CertificateRequest
    metadata: {name: ledger-1, namespace: bank, ownerReferences: [{kind: Certificate, name: ledger}]}
  skipped: makes a new request
