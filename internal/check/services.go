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
	for _, port := range object.Maps(append(slices.Clip(object.List(spec, "ports")), object.Map{"nodePort": spec["healthCheckNodePort"]})) {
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
		services, _ := c.listTarget("services", "node ports")
		for _, service := range services {
			for _, port := range nodePortsOf(service) {
				owners[port] = object.RefTo("services", object.Namespace(service), object.Name(service))
			}
		}
		return owners
	})
	return check{observe: func(s *subject) {
		if !s.is("", "services") || s.targetKeepsOwn() || len(nodePortsOf(s.obj)) == 0 {
			return
		}
		sent := s.obj
		if !c.Job.Authored() {
			// Velero keeps only the ports that a user chose.
			sent = object.Copy(sent)
			c.Restore.Prepare(sent)
		}
		for _, port := range nodePortsOf(sent) {
			owner, taken := owners()[port]
			if taken && (owner.Name != s.to.Name || owner.Namespace != s.to.Namespace && s.to.Namespace != "") {
				s.report(finding.Failure(finding.Rejected, finding.NodePortTaken, fmt.Sprintf("the target's Service %s has the node port %d", owner.Key(), port),
					"Free the port, or choose another with a resource modifier").About(owner))
			}
		}
	}}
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
