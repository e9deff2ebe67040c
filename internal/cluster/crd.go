package cluster

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
)

// CRD is a CustomResourceDefinition in its v1 form.
type CRD struct {
	*apiextensionsv1.CustomResourceDefinition
}
