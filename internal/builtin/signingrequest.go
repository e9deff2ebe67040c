package builtin

import (
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	certificatesV1 = "certificates.k8s.io/v1"
	legacySigner   = "kubernetes.io/legacy-unknown"
)

func (r registry) signingRequests() {
	r.link("CertificateSigningRequest", "certificates.k8s.io/v1beta1", certificatesV1,
		direction{"The old default of `usages` is written out, and `signerName` is worked out from the request as the server did.", signingRequestToV1}, direction{})
	r.fix("signing-usages", "In v1, a repeated usage is left out. An unknown usage, or the signer `"+legacySigner+"`, fails.",
		fixSigningRequest, "CertificateSigningRequest.certificates.k8s.io")
}

func signingRequestToV1(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.usages", []any{"digital signature", "key encipherment"})
	keepDefault(c, obj, nil, "spec.signerName", impliedSigner(object.Child(obj, "spec")))
	return nil
}

// impliedSigner recognises the two requests that a kubelet makes.
func impliedSigner(spec object.Map) string {
	request := parseRequest(object.String(spec, "request"))
	if request == nil || !slices.Equal(request.Subject.Organization, []string{"system:nodes"}) ||
		!strings.HasPrefix(request.Subject.CommonName, "system:node:") || len(request.EmailAddresses)+len(request.URIs) > 0 {
		return legacySigner
	}
	purpose, signer := "client auth", "kubernetes.io/kube-apiserver-client-kubelet"
	if len(request.DNSNames)+len(request.IPAddresses) > 0 {
		purpose, signer = "server auth", "kubernetes.io/kubelet-serving"
	}
	usages := object.List(spec, "usages")
	other := func(usage any) bool {
		return usage != purpose && usage != "digital signature" && usage != "key encipherment"
	}
	if !object.Contains(usages, purpose) || !object.Contains(usages, "digital signature") || slices.ContainsFunc(usages, other) {
		return legacySigner
	}
	return signer
}

func parseRequest(encoded string) *x509.CertificateRequest {
	text, err := base64.StdEncoding.DecodeString(encoded)
	block, _ := pem.Decode(text)
	if err != nil || block == nil {
		return nil
	}
	request, _ := x509.ParseCertificateRequest(block.Bytes) // The target rejects one that cannot be read.
	return request
}

func fixSigningRequest(obj object.Map, c *catalog.Context) error {
	if obj["apiVersion"] != certificatesV1 {
		return nil
	}
	spec := object.Child(obj, "spec")
	if spec["signerName"] == legacySigner {
		return catalog.ErrorAt(object.Keys("spec", "signerName"), certificatesV1+" rejects "+legacySigner,
			"Ask again from a named signer, or leave the request out, since a certificate that was issued does not need it")
	}
	usages := object.List(spec, "usages")
	var distinct []any
	for i, item := range usages {
		switch usage, _ := item.(string); {
		case !knownUsage(usage):
			return catalog.ErrorAt(object.Keys("spec", "usages").Index(i),
				fmt.Sprintf("%s does not know the usage %q", certificatesV1, usage), "Remove it")
		case object.Contains(distinct, usage):
			c.Change(object.Keys("spec", "usages").Index(i), "left out: it is listed already, which "+certificatesV1+" rejects")
		default:
			distinct = append(distinct, usage)
		}
	}
	if len(distinct) < len(usages) {
		spec["usages"] = distinct
	}
	return nil
}

func knownUsage(usage string) bool {
	switch usage {
	case "signing", "digital signature", "content commitment", "key encipherment", "key agreement", "data encipherment",
		"cert sign", "crl sign", "encipher only", "decipher only", "any", "server auth", "client auth", "code signing",
		"email protection", "s/mime", "ipsec end system", "ipsec tunnel", "ipsec user", "timestamping", "ocsp signing",
		"microsoft sgc", "netscape sgc":
		return true
	}
	return false
}
