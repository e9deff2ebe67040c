package builtin

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	networkingV1beta1 = "networking.k8s.io/v1beta1"
	networkingV1      = "networking.k8s.io/v1"

	classAnnotation = "kubernetes.io/ingress.class"
	defaultPathType = "ImplementationSpecific"
)

func (r registry) ingresses() {
	r.alike("Ingress", extensions, networkingV1beta1)
	r.link("Ingress", networkingV1beta1, networkingV1,
		direction{"`backend` becomes `defaultBackend`. `serviceName` and `servicePort` move into `service`. The old default of `pathType` is written out.", ingressToV1},
		direction{"`defaultBackend` becomes `backend`. `service` becomes `serviceName` and `servicePort`.", ingressFromV1})
	r.link("IngressClass", networkingV1beta1, networkingV1, direction{},
		direction{"From 1.21, the default of `parameters.scope` is written out.", ingressClassFromV1})
	r.leftExtensions("Ingress", "ingresses", "networking.k8s.io")

	both := []string{"Ingress.extensions", "Ingress.networking.k8s.io"}
	r.fix("path-type", "A missing `pathType` is filled in for v1; before 1.18 its default is left out.", fixPathTypes, both...)
	r.fix("ingress-class", "Before 1.27, `ingressClassName` is left out where the class annotation says the same. Two different classes fail.", fixIngressClass, both...)
	r.fix("ingress-rules", "A TLS secret name or a path that v1 rejects fails. An `http` without paths is left out.", checkIngress, "Ingress.networking.k8s.io")
}

func httpPaths(ingress object.Map) iter.Seq2[object.Path, object.Map] {
	return func(yield func(object.Path, object.Map) bool) {
		rules := object.Keys("spec", "rules")
		for i, rule := range object.Maps(object.Get(ingress, "spec", "rules")) {
			for j, path := range object.Maps(object.Get(rule, "http", "paths")) {
				if !yield(rules.Index(i).Key("http", "paths").Index(j), path) {
					return
				}
			}
		}
	}
}

func ingressToV1(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	backendToV1(object.Child(spec, "backend"))
	move(spec, "backend", spec, "defaultBackend")
	for _, path := range httpPaths(obj) {
		backendToV1(object.Child(path, "backend"))
	}
	fillPathTypes(obj, c)
	return nil
}

func backendToV1(backend object.Map) {
	// A backend that is a resource has the zero values of a service beside it.
	if name := take(backend, "serviceName"); !object.Empty(name) {
		put(backend, name, "service", "name")
	}
	port := take(backend, "servicePort")
	text, named := port.(string)
	// No port can be named "80", so a template that quotes its numbers means one.
	if number, err := strconv.ParseInt(text, 10, 32); err == nil {
		port, named = number, false
	}
	switch {
	case object.Empty(port) || port == int64(0):
	case named:
		put(backend, port, "service", "port", "name")
	default:
		put(backend, port, "service", "port", "number")
	}
}

func ingressFromV1(obj object.Map, _ *catalog.Context) error {
	spec := object.Child(obj, "spec")
	backendFromV1(object.Child(spec, "defaultBackend"))
	move(spec, "defaultBackend", spec, "backend")
	for _, path := range httpPaths(obj) {
		backendFromV1(object.Child(path, "backend"))
	}
	return nil
}

func backendFromV1(backend object.Map) {
	service := object.Child(backend, "service")
	port := object.Child(service, "port")
	move(service, "name", backend, "serviceName")
	removeIfEmpty(port, "name")
	if port["number"] == int64(0) {
		delete(port, "number")
	}
	if port["name"] != nil {
		move(port, "name", backend, "servicePort")
	} else {
		move(port, "number", backend, "servicePort")
	}
	removeIfEmpty(service, "port")
	removeIfEmpty(backend, "service")
}

// ingressClassFromV1 serves 1.21, whose v1beta1 can require a scope and has no default for it.
func ingressClassFromV1(obj object.Map, c *catalog.Context) error {
	if parameters := object.Child(obj, "spec", "parameters"); parameters != nil && since(c, 21) {
		keepDefault(c, parameters, object.Keys("spec", "parameters"), "scope", "Cluster")
	}
	return nil
}

func fillPathTypes(obj object.Map, c *catalog.Context) {
	for at, path := range httpPaths(obj) {
		if object.Empty(path["pathType"]) {
			keepDefault(c, path, at, "pathType", defaultPathType)
		}
	}
}

func fixPathTypes(obj object.Map, c *catalog.Context) error {
	switch {
	case obj["apiVersion"] == networkingV1:
		fillPathTypes(obj, c)
	case targetBefore(c, 18):
		for at, path := range httpPaths(obj) {
			if path["pathType"] == defaultPathType {
				delete(path, "pathType")
				c.Change(at.Key("pathType"), "left out: the target has no path types, and leaves every path to the controller")
			}
		}
	}
	return nil
}

// fixIngressClass deals with a pair of values that an update may bring together,
// and that a create rejects.
func fixIngressClass(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	class, named := spec["ingressClassName"].(string)
	if !named || targetBefore(c, 18) {
		return nil
	}
	switch annotated, ok := annotation(obj, classAnnotation); {
	case !ok:
	case annotated != class:
		return catalog.ErrorAt(object.Keys("spec", "ingressClassName"),
			fmt.Sprintf("it is %q and the annotation %s is %q, which the target rejects", class, classAnnotation, annotated),
			"Remove one: controllers differ on which wins")
	case targetBefore(c, 27):
		delete(spec, "ingressClassName")
		c.Change(object.Keys("spec", "ingressClassName"), "left out: the annotation "+classAnnotation+" names the same class, and the target rejects both together")
	}
	return nil
}

// checkIngress looks at what the beta versions did not validate: the names of
// secrets, and the rules of wildcard hosts.
func checkIngress(obj object.Map, c *catalog.Context) error {
	if obj["apiVersion"] != networkingV1 {
		return nil
	}
	for i, tls := range object.Maps(object.Get(obj, "spec", "tls")) {
		if name := object.String(tls, "secretName"); name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
			return catalog.ErrorAt(object.Keys("spec", "tls").Index(i).Key("secretName"),
				fmt.Sprintf("%q is not a Secret's name, which %s requires", name, networkingV1), "Name a Secret in the Ingress's own namespace")
		}
	}
	for i, rule := range object.Maps(object.Get(obj, "spec", "rules")) {
		if http := object.Child(rule, "http"); http != nil && object.Empty(http["paths"]) {
			delete(rule, "http")
			c.Change(object.Keys("spec", "rules").Index(i).Key("http"), "left out: it has no paths, which "+networkingV1+" rejects")
		}
	}
	for at, path := range httpPaths(obj) {
		if fault := pathFault(object.String(path, "path"), path["pathType"] == defaultPathType); fault != "" {
			return catalog.ErrorAt(at.Key("path"), fault+", which "+networkingV1+" rejects", "Correct the path")
		}
	}
	return nil
}

func pathFault(path string, upToController bool) string {
	if !strings.HasPrefix(path, "/") && (path != "" || !upToController) {
		return "it does not start with /"
	}
	if upToController {
		return ""
	}
	for _, part := range []string{"//", "/./", "/../", "%2f", "%2F"} {
		if strings.Contains(path, part) {
			return "it contains " + part
		}
	}
	if strings.HasSuffix(path, "/.") || strings.HasSuffix(path, "/..") {
		return "it ends in a dot segment"
	}
	return ""
}
