package verify

import (
	"cmp"
	"fmt"

	"github.com/velero-skew/velero-skew/internal/object"
)

// condition is how an object was doing on the source.
type condition int

const (
	unobserved condition = iota // no controller had said
	working
	broken
)

func conditionOf(obj object.Map) condition {
	status := object.Child(obj, "status")
	switch {
	case status["observedGeneration"] == nil && status["conditions"] == nil && status["phase"] == nil:
		return unobserved
	case unready(obj, working) != "":
		return broken
	default:
		return working
	}
}

// unready says how an object falls short, or returns "". What cannot be told from the object
// alone is told by how it was doing on the source.
func unready(obj object.Map, source condition) string {
	replicas := int64(1)
	if object.Get(obj, "spec", "replicas") != nil {
		replicas = count(obj, "spec", "replicas")
	}
	switch object.GVK(obj).GroupKind().String() {
	case "Deployment.apps":
		updated, all := count(obj, "status", "updatedReplicas"), count(obj, "status", "replicas")
		if short := lacksPods(obj, "availableReplicas", replicas); short != "" || object.Get(obj, "spec", "paused") == true || updated >= max(replicas, all) {
			return short
		}
		return "its rollout has not finished"
	case "StatefulSet.apps", "ReplicaSet.apps", "ReplicationController":
		return lacksPods(obj, "readyReplicas", replicas)
	case "DaemonSet.apps":
		nodes := count(obj, "status", "desiredNumberScheduled")
		if short := lacksPods(obj, "numberReady", nodes); short != "" || nodes > 0 || source != working {
			return short
		}
		return "it has no pod, and had some on the source"
	case "Job.batch":
		return jobUnready(obj, source)
	case "Pod":
		if phase := object.String(obj, "status", "phase"); phase != "Succeeded" && statusOf(obj, "Ready") != "True" {
			return "it is " + cmp.Or(phase, "Pending") + ", and not ready"
		}
	case "PersistentVolumeClaim":
		if phase := object.String(obj, "status", "phase"); phase != "Bound" {
			return "it is " + cmp.Or(phase, "Pending")
		}
	case "CustomResourceDefinition.apiextensions.k8s.io":
		if statusOf(obj, "Established") != "True" {
			return "it is not established"
		}
	default:
		for _, kind := range []string{"Ready", "Available"} {
			if source == working && statusOf(obj, kind) == "False" {
				return "its condition " + kind + " is False"
			}
		}
	}
	return ""
}

func lacksPods(obj object.Map, field string, wanted int64) string {
	switch ready := count(obj, "status", field); {
	case ready < wanted:
		return fmt.Sprintf("%d of %d pods are ready", ready, wanted)
	case count(obj, "status", "observedGeneration") < count(obj, "metadata", "generation"):
		return "its controller has not seen it yet"
	default:
		return ""
	}
}

func jobUnready(job object.Map, source condition) string {
	// Before 1.24 a Job does not count its ready pods.
	running := count(job, "status", "active") > 0 && object.Get(job, "status", "ready") != int64(0)
	switch {
	case statusOf(job, "Failed") == "True" && source == broken:
		return "" // As it had on the source.
	case statusOf(job, "Failed") == "True":
		return jobFailed
	case running, statusOf(job, "Complete") == "True", object.Get(job, "spec", "suspend") == true:
		return ""
	default:
		return "none of its pods runs"
	}
}

const jobFailed = "it has failed"

func count(obj object.Map, keys ...string) int64 {
	n, _ := object.Get(obj, keys...).(int64)
	return n
}

func conditionNamed(obj object.Map, kind string) object.Map {
	return object.First(object.Get(obj, "status", "conditions"), func(c object.Map) bool { return c["type"] == kind })
}

func statusOf(obj object.Map, kind string) string {
	return object.String(conditionNamed(obj, kind), "status")
}
