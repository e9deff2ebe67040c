# a kubelet's client request gets its signer
changed:
- path: spec.signerName
  reason: set to kubernetes.io/kube-apiserver-client-kubelet, its default before the
    conversion
object:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: web
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHdU1HSUNBUUF3THpFVk1CTUdBMVVFQ2d3TWMzbHpkR1Z0T201dlpHVnpNUll3RkFZRFZRUUREQTF6ZVhOMApaVzA2Ym05a1pUcGhNQ293QlFZREsyVndBeUVBVDlMY2o2bDh1WE82aGhRRlBGaHNNOURmcDNLK2dsVWZDUWdOCjd4Wm5jOFdnQURBRkJnTXJaWEFEUVFDcjFEK2NMWEZFY1Z4SEdtWlpVVVhjR0tMcmcxZ3M2M3VlK3hjVmFzZG8KTXh6Mzh4TWxxdGxLd3dXYVpWMlhYdk0rUEY1RENBa2t1SFJCUlZSaDQ3OEIKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: kubernetes.io/kube-apiserver-client-kubelet
    usages:
    - digital signature
    - key encipherment
    - client auth
---
# a kubelet's serving request gets its signer
changed:
- path: spec.signerName
  reason: set to kubernetes.io/kubelet-serving, its default before the conversion
object:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: web
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIYU1JR05BZ0VBTUM4eEZUQVRCZ05WQkFvTURITjVjM1JsYlRwdWIyUmxjekVXTUJRR0ExVUVBd3dOYzNsegpkR1Z0T201dlpHVTZZVEFxTUFVR0F5dGxjQU1oQUFzTk13MFpUaFlwUkZGVmFVT3BHOXU2WVA4OFprUU5pbncrCkJjK1RZMEUzb0Nzd0tRWUpLb1pJaHZjTkFRa09NUnd3R2pBWUJnTlZIUkVFRVRBUGdnMWhMbVY0WVcxd2JHVXUKWTI5dE1BVUdBeXRsY0FOQkFIV3pEbWdYWk45dUQ5a2VXSEF1b2NtTVlXNHpOb0NDWThiWitnZWFpc1JXeS82VQpzS2Vadlo2OEdNV1FWUjdEWUx4MnNvRDRrOTJ5QVBnVWRrVWpzZ0E9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
    signerName: kubernetes.io/kubelet-serving
    usages:
    - digital signature
    - key encipherment
    - server auth
---
# any other request without a signer fails
error: 'spec.signerName: certificates.k8s.io/v1 rejects kubernetes.io/legacy-unknown.
  Ask again from a named signer, or leave the request out, since a certificate that
  was issued does not need it'
---
# usages get their old default
changed:
- path: spec.usages
  reason: set to [digital signature key encipherment], its default before the conversion
object:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: web
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTk1FRUNBUUF3RGpFTU1Bb0dBMVVFQXd3RFlYQndNQ293QlFZREsyVndBeUVBOGczUm5IcWtEOVYwb0NWTgp2SHFZV0dRQ3VOYUF2ZFluMnI5cGN3NUFJd2FnQURBRkJnTXJaWEFEUVFBQlpCU3lnSUVOcW95WGFSZGNVdUVpCnRBdnd2RU1JWFF4UkZTMXdVY2UwdEpVUURZdWhoekRPVEV4RG9LellnRSt0TzJqa1ZjUUhXR3YyYi9jaEZEb0YKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: example.com/apps
    usages:
    - digital signature
    - key encipherment
---
# a repeated usage is left out
changed:
- path: spec.usages[2]
  reason: 'left out: it is listed already, which certificates.k8s.io/v1 rejects'
object:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata:
    name: web
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTk1FRUNBUUF3RGpFTU1Bb0dBMVVFQXd3RFlYQndNQ293QlFZREsyVndBeUVBOGczUm5IcWtEOVYwb0NWTgp2SHFZV0dRQ3VOYUF2ZFluMnI5cGN3NUFJd2FnQURBRkJnTXJaWEFEUVFBQlpCU3lnSUVOcW95WGFSZGNVdUVpCnRBdnd2RU1JWFF4UkZTMXdVY2UwdEpVUURZdWhoekRPVEV4RG9LellnRSt0TzJqa1ZjUUhXR3YyYi9jaEZEb0YKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
    signerName: example.com/apps
    usages:
    - client auth
    - any
---
# an unknown usage fails
error: 'spec.usages[0]: certificates.k8s.io/v1 does not know the usage "flying". Remove
  it'
