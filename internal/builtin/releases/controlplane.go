package releases

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	masterRole       = "node-role.kubernetes.io/master"
	controlPlaneRole = "node-role.kubernetes.io/control-plane"
)

// controlPlane follows kubeadm, which renamed the label and the taint of the control plane.
func controlPlane() []rule {
	up, down := rename{masterRole, controlPlaneRole}, rename{controlPlaneRole, masterRole}
	return []rule{up.label("A2", 24, 0), up.taint("A3", 24, 0), down.label("E12", 0, 20), down.taint("E12", 0, 25)}
}

// rename leads from the source's key to the target's.
type rename struct{ from, to string }

func (r rename) taint(row string, since, before int) rule {
	return rule{
		Doc: row, Code: finding.ControlPlaneTaint, Since: since, Before: before, Paths: list("spec.tolerations[]"),
		When: func(s *site) bool {
			return s.Fields()["key"] == r.from && noSchedule(s.Fields()) && !object.Any(s.Spec("tolerations"), func(other object.Map) bool {
				return noSchedule(other) && (other["key"] == r.to || object.Empty(other["key"]) && other["operator"] == "Exists")
			})
		},
		Message: "kubeadm taints the target's control plane with " + r.to + ", which is not tolerated, so no pod runs there",
		Fix:     "Tolerate " + r.to + " too",
		Repair: func(s *site) bool {
			spec, added := object.Child(s.Root, "spec"), object.Copy(s.Fields())
			added["key"] = r.to
			spec["tolerations"] = append(object.List(spec, "tolerations"), added)
			return true
		},
		Repaired: "the same toleration is added for " + r.to + ", which kubeadm puts on the target's control plane",
	}
}

func noSchedule(toleration object.Map) bool {
	return object.Empty(toleration["effect"]) || toleration["effect"] == "NoSchedule"
}

func (r rename) label(row string, since, before int) rule {
	return rule{
		Doc: row, Code: finding.ControlPlaneLabel, Since: since, Before: before, When: r.missesNodes,
		Paths: list(fmt.Sprintf("spec.nodeSelector[%q]", r.from), requiredNodeTerms+".matchExpressions[]",
			"spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[].preference.matchExpressions[]"),
		Message: "kubeadm does not label the target's control plane with " + r.from + ". A pod that requires the label stays Pending, and one that avoids it is not kept away",
		Fix:     "Select a label that the target's nodes have, such as " + r.to,
		Repair:  r.relabel, Repaired: "it selects " + r.to + ", which the target's nodes have in place of " + r.from,
	}
}

// expression spells an entry of a nodeSelector as a node affinity does.
func (r rename) expression(s *site) object.Map {
	if text, ok := s.Value.(string); ok {
		return object.Map{"key": r.from, "operator": "In", "values": []any{text}}
	}
	return s.Fields()
}

func (r rename) missesNodes(s *site) bool {
	expression := r.expression(s)
	if expression["key"] != r.from {
		return false
	}
	avoids := expression["operator"] == "DoesNotExist" || expression["operator"] == "NotIn"
	if s.Fields() != nil && r.coveredByOther(s, avoids) {
		return false
	}
	nodes := targetNodes(s.C)
	if nodes != nil && (labelled(nodes, r.from) != nil || avoids && labelled(nodes, r.to) == nil) {
		return false
	}
	// Where no node of the source had the label, it selected nothing there either.
	own := sourceNodes(s.C)
	return own == nil || labelled(own, r.from) != nil
}

// coveredByOther reports whether an affinity was written for both labels: as two terms
// of which one must match, or as one term that avoids both.
func (r rename) coveredByOther(s *site, avoids bool) bool {
	mentions := func(term object.Map, key string) bool {
		return object.Any(term["matchExpressions"], func(e object.Map) bool { return e["key"] == key })
	}
	if avoids {
		return mentions(s.Up(2), r.to)
	}
	affinity := object.Child(s.Root, "spec", "affinity", "nodeAffinity")
	other := func(term object.Map) bool { return mentions(term, r.to) && !mentions(term, r.from) }
	if s.Path[len(s.Path)-3].Key == "preference" {
		return object.Any(affinity["preferredDuringSchedulingIgnoredDuringExecution"], func(term object.Map) bool { return other(object.Child(term, "preference")) })
	}
	return object.Any(object.Get(affinity, "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"), other)
}

// relabel needs a node that has the other label, with a value that the expression names.
func (r rename) relabel(s *site) bool {
	values, wanted := labelled(targetNodes(s.C), r.to), r.expression(s)["values"]
	if values == nil || !object.Empty(wanted) && !object.Contains(wanted, values...) {
		return false
	}
	if expression := s.Fields(); expression != nil {
		expression["key"] = r.to
		return true
	}
	if other := s.Up(1)[r.to]; other != nil && other != s.Value {
		return false
	}
	s.Up(1)[r.to] = s.Value
	return remove(s)
}

// targetNodes returns nil where they are not known, as before an upgrade that relabels them.
func targetNodes(c *catalog.Context) []object.Map {
	if c.Job == catalog.Upgrade || c.Job.StandsAlone() {
		return nil
	}
	// A list that failed is not tried again: a workload and its revisions must fare alike.
	type key struct{}
	nodes, _ := catalog.Remember(c.Run, key{}, func() ([]object.Map, error) { return c.Target.Objects(schema.GroupResource{Resource: "nodes"}) })
	return nodes
}

// sourceNodes returns their labels alone, or nil where the source has no nodes.
func sourceNodes(c *catalog.Context) []object.Map {
	if c.Job.StandsAlone() {
		return nil
	}
	type key struct{}
	nodes, _ := catalog.Remember(c.Run, key{}, func() (all []object.Map, err error) {
		err = c.Visit(schema.GroupResource{Resource: "nodes"}, "", func(_ object.Ref, node object.Map) {
			labels := object.Child(node, "metadata", "labels")
			all = append(all, object.Map{"metadata": object.Map{"labels": object.Map{masterRole: labels[masterRole], controlPlaneRole: labels[controlPlaneRole]}}})
		})
		return all, err
	})
	return nodes
}

// labelled returns the values that nodes have for a label.
func labelled(nodes []object.Map, key string) (values []string) {
	for _, node := range nodes {
		if value, ok := object.Get(node, "metadata", "labels", key).(string); ok {
			values = append(values, value)
		}
	}
	return values
}
