package check

import (
	"fmt"
	"slices"
	"sync"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

func nodePortsOf(service object.Map) (ports []int64) {
	spec := object.Child(service, "spec")
	for _, port := range append(mapsOf(spec, "ports"), object.Map{"nodePort": spec["healthCheckNodePort"]}) {
		if number, _ := port["nodePort"].(int64); number != 0 {
			ports = append(ports, number)
		}
	}
	return ports
}

// nodePorts finds a Service that asks for a node port which another has on the target.
func nodePorts(c *Checker) check {
	owners := sync.OnceValue(func() map[int64]object.Ref {
		owners := map[int64]object.Ref{}
		held, _ := c.listTarget("services", "node ports")
		for _, service := range held {
			for _, port := range nodePortsOf(service) {
				owners[port] = object.RefTo("services", object.Namespace(service), object.Name(service))
			}
		}
		return owners
	})
	return check{observe: func(s *subject) {
		if !s.is("", "services") || s.targetKeepsOwn() {
			return
		}
		taken := func(port int64) bool {
			owner, ok := owners()[port]
			return ok && (owner.Name != s.to.Name || owner.Namespace != s.to.Namespace && s.to.Namespace != "")
		}
		if !slices.ContainsFunc(nodePortsOf(s.obj), taken) {
			return
		}
		for _, port := range nodePortsOf(c.withChosenPorts(s)) {
			if owner := owners()[port]; taken(port) {
				s.report(finding.Failure(finding.Rejected, finding.NodePortTaken, fmt.Sprintf("the target's Service %s has the node port %d", owner.Key(), port),
					"Free the port, or choose another with a resource modifier").About(owner))
			}
		}
	}}
}

// withChosenPorts returns a Service without the node ports that Velero lets the target assign.
func (c *Checker) withChosenPorts(s *subject) object.Map {
	if c.applies() {
		return s.obj
	}
	// Velero goes by managedFields, which a plan does not read unless it must.
	whole, _ := s.stored.Decode("", nil)
	sent := object.Copy(s.obj)
	object.Ensure(sent, "metadata")["managedFields"] = object.Get(whole, "metadata", "managedFields")
	c.Restore.Prepare(sent)
	return sent
}

// ipFamilies has the plan name what the engine needs to judge a Service's families, where that cannot be read.
func ipFamilies(c *Checker) check {
	read := sync.OnceFunc(func() {
		if ranges, _ := c.listTarget("servicecidrs.networking.k8s.io", "IP families"); len(ranges) == 0 {
			c.listTarget("services", "IP families")
		}
	})
	return check{observe: func(s *subject) {
		if spec := object.Child(s.obj, "spec"); s.is("", "services") && !s.targetKeepsOwn() && (spec["ipFamilies"] != nil || spec["ipFamilyPolicy"] != nil) {
			read()
		}
	}}
}
