package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

const required = "requiredDuringSchedulingIgnoredDuringExecution"

// placement finds pods and volumes for which the target has no node. An autoscaler may
// add one, so that is a warning.
func placement(c *Checker) check {
	nodes := sync.OnceValue(func() (all []*corev1.Node) {
		held, _ := c.listTarget("nodes", "node selectors and taints")
		for _, node := range held {
			all = append(all, typed[corev1.Node](node))
		}
		return all
	})
	var known sync.Map // Many pods have the same constraints.
	report := func(s *subject, path object.Path, constraints object.Map) {
		text, _ := object.Encode(constraints) // It was decoded from JSON.
		why, ok := known.Load(string(text))
		if !ok {
			why = whyNoNode(nodes(), typed[corev1.PodSpec](constraints))
			known.Store(string(text), why)
		}
		if why != "" {
			s.report(finding.Finding{Code: finding.Unschedulable, Severity: finding.Warning, Path: path, Message: fmt.Sprint(why),
				Fix: "Add such a node, or change what it asks for with a resource modifier"})
		}
	}
	return check{observe: func(s *subject) {
		if len(s.templates) == 0 && !s.is("", volumes) || s.targetKeepsOwn() || s.idle() || len(nodes()) == 0 {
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
			report(s, template.Path.Key("spec"), constraintsOf(spec, s.is("", "pods") && !c.applies()))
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
	for _, term := range slices.Concat(mapsOf(spec, "topologySpreadConstraints"), mapsOf(spec, "affinity", "podAffinity", required)) {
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

// whyNoNode names the constraint that rules out the last of the nodes, or returns "".
func whyNoNode(nodes []*corev1.Node, spec *corev1.PodSpec) string {
	nodes = slices.Clone(nodes)
	none := func(fits func(*corev1.Node) bool) bool {
		nodes = slices.DeleteFunc(nodes, func(node *corev1.Node) bool { return !fits(node) })
		return len(nodes) == 0
	}
	if spec.NodeName != "" && none(func(node *corev1.Node) bool { return node.Name == spec.NodeName }) {
		return "the target has no node named " + spec.NodeName
	}
	var asked []string
	for _, key := range slices.Sorted(maps.Keys(spec.NodeSelector)) {
		asked = append(asked, key+"="+spec.NodeSelector[key])
	}
	if a := spec.Affinity; a != nil && a.NodeAffinity != nil && a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		asked = append(asked, describeTerms(a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution))
	}
	affinity := nodeaffinity.NewRequiredNodeAffinity(spec.NodeSelector, spec.Affinity)
	if none(func(node *corev1.Node) bool { matches, _ := affinity.Match(node); return matches }) {
		return "no node of the target matches " + strings.Join(asked, ", ")
	}
	for _, spread := range spec.TopologySpreadConstraints {
		if none(func(node *corev1.Node) bool { _, has := node.Labels[spread.TopologyKey]; return has }) {
			return "no node of the target that fits has the topology key " + spread.TopologyKey
		}
	}
	var taints []string
	if none(func(node *corev1.Node) bool {
		taint, found := scheduling.FindMatchingUntoleratedTaint(logr.Discard(), node.Spec.Taints, spec.Tolerations, lasting, true)
		taints = append(taints, taint.ToString())
		return !found
	}) {
		slices.Sort(taints)
		return "each node of the target that fits has a taint that it does not tolerate: " + strings.Join(slices.Compact(taints), ", ")
	}
	return ""
}

// lasting leaves out the taints that tell a node's condition of the moment.
func lasting(taint *corev1.Taint) bool {
	return taint.Effect != corev1.TaintEffectPreferNoSchedule && !strings.HasPrefix(taint.Key, "node.kubernetes.io/")
}

func describeTerms(selector *corev1.NodeSelector) string {
	var terms []string
	for _, term := range selector.NodeSelectorTerms {
		var parts []string
		for _, r := range slices.Concat(term.MatchExpressions, term.MatchFields) {
			parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s %s %s", r.Key, r.Operator, strings.Join(r.Values, "|"))))
		}
		terms = append(terms, strings.Join(parts, " and "))
	}
	return strings.Join(terms, " or ")
}
