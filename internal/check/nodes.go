package check

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/once"
)

const required = "requiredDuringSchedulingIgnoredDuringExecution"

// placement finds pods and volumes for which the target has no node. An autoscaler may
// add one, so that is a warning.
func placement(c *Checker) check {
	nodes := sync.OnceValue(c.nodes)
	var known once.Map[string, string] // Many pods have the same constraints.
	report := func(s *subject, path object.Path, constraints object.Map) {
		text, _ := object.Encode(constraints) // It was decoded from JSON.
		why, err := known.Get(string(text), func() (string, error) {
			spec, err := typed[corev1.PodSpec](constraints)
			return whyNoNode(candidates(nodes(), spec), spec), err
		})
		if err != nil {
			s.unreadable(path, "its place on the nodes", err)
		} else if why != "" {
			s.report(finding.Finding{Code: finding.Unschedulable, Severity: finding.Warning, Path: path, Message: why,
				Fix: "Add such a node, or change what it asks for with a resource modifier"})
		}
	}
	return check{observe: func(s *subject) {
		if len(s.templates) == 0 && !s.is("", volumes) || s.targetKeepsOwn() || s.idle() || nodes() == nil {
			return
		}
		if terms := object.Child(s.obj, "spec", "nodeAffinity", "required"); terms != nil && !translatesZones(s.obj) {
			report(s, object.Keys("spec", "nodeAffinity"), object.Map{"affinity": object.Map{"nodeAffinity": object.Map{required: terms}}, "tolerations": tolerateAll()})
		}
		// A controller replaces a Pod that is tied to a node of the source.
		if s.is("", "pods") && s.controlled() {
			return
		}
		// A DaemonSet for a sort of node that the source lacked too is meant to wait.
		if status := object.Child(s.original, "status"); status["desiredNumberScheduled"] == int64(0) && status["observedGeneration"] != nil {
			return
		}
		for _, template := range s.templates {
			spec := object.Child(template.Object, "spec")
			report(s, template.Path.Key("spec"), constraintsOf(spec, s.is("", "pods") && !c.Job.Authored()))
		}
	}}
}

func tolerateAll() []any { return []any{object.Map{"operator": "Exists"}} }

// translatesZones reports whether Kubernetes may rewrite the labels that a volume selects.
func translatesZones(volume object.Map) bool {
	spec := object.Child(volume, "spec")
	return spec["awsElasticBlockStore"] != nil || spec["gcePersistentDisk"] != nil || spec["cinder"] != nil || spec["vsphereVolume"] != nil
}

// constraintsOf returns the part of a pod's spec that rules out nodes whatever runs on them.
func constraintsOf(spec object.Map, unbound bool) object.Map {
	constraints := object.Map{"nodeSelector": spec["nodeSelector"], "tolerations": spec["tolerations"]}
	if terms := object.Child(spec, "affinity", "nodeAffinity", required); terms != nil {
		constraints["affinity"] = object.Map{"nodeAffinity": object.Map{required: terms}}
	}
	var spread []any
	terms := slices.Concat(object.List(spec, "topologySpreadConstraints"), object.List(spec, "affinity", "podAffinity", required))
	for _, term := range object.Maps(terms) {
		if term["whenUnsatisfiable"] != string(corev1.ScheduleAnyway) {
			spread = append(spread, object.Map{"topologyKey": term["topologyKey"]})
		}
	}
	constraints["topologySpreadConstraints"] = spread
	if !unbound {
		constraints["nodeName"] = spec["nodeName"]
	}
	// A RuntimeClass may add tolerations, and a pod that names its node passes the scheduler by.
	if object.String(spec, "runtimeClassName") != "" || object.String(constraints, "nodeName") != "" {
		constraints["tolerations"] = tolerateAll()
	}
	return constraints
}
