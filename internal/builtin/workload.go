package builtin

import (
	"math"
	"strconv"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	extensions  = "extensions/v1beta1"
	appsV1beta1 = "apps/v1beta1"
	appsV1beta2 = "apps/v1beta2"
	appsV1      = "apps/v1"

	// The server keeps the two fields that apps/v1 lacks in these annotations.
	rollbackAnnotation   = "deprecated.deployment.rollback.to"
	generationAnnotation = "deprecated.daemonset.template.generation"

	// unlimited is how a Deployment says "no deadline" and "keep all revisions".
	unlimited = int64(math.MaxInt32)
)

func (r registry) workloads() {
	const selector = "The selector and labels that came from the pod template are written out"
	r.link("Deployment", extensions, appsV1,
		direction{selector + ", as are the old defaults of `revisionHistoryLimit`, `progressDeadlineSeconds`, `maxSurge` and `maxUnavailable`. `rollbackTo` becomes an annotation.", deploymentFromExtensions},
		direction{"The defaults of `revisionHistoryLimit`, `progressDeadlineSeconds`, `maxSurge` and `maxUnavailable` are written out.", deploymentToExtensions})
	r.link("Deployment", appsV1beta1, appsV1,
		direction{selector + ", as is the old default of `revisionHistoryLimit`. `rollbackTo` becomes an annotation.", deploymentFromV1beta1},
		direction{"The default of `revisionHistoryLimit` is written out.", deploymentToV1beta1})
	r.link("DaemonSet", extensions, appsV1,
		direction{selector + ", as is the old default strategy, `OnDelete`. `templateGeneration` becomes an annotation.", daemonSetFromExtensions},
		direction{"The default strategy, `RollingUpdate`, is written out.", daemonSetToExtensions})
	r.link("StatefulSet", appsV1beta1, appsV1,
		direction{selector + ", as is the old default strategy, `OnDelete`.", statefulSetFromV1beta1},
		direction{"The default strategy, `RollingUpdate`, is written out.", statefulSetToV1beta1})
	r.link("ReplicaSet", extensions, appsV1, direction{selector + ".", selectByTemplate}, direction{})
	for _, kind := range []string{"Deployment", "DaemonSet", "StatefulSet", "ReplicaSet"} {
		r.alike(kind, appsV1beta2, appsV1)
	}
	r.alike("ControllerRevision", appsV1beta1, appsV1beta2, appsV1)
	r.alike("CronJob", "batch/v2alpha1", "batch/v1beta1", "batch/v1")

	r.leftExtensions("Deployment", "deployments", "apps")
	r.leftExtensions("DaemonSet", "daemonsets", "apps")
	r.leftExtensions("ReplicaSet", "replicasets", "apps")
}

func deploymentFromExtensions(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.revisionHistoryLimit", unlimited)
	keepDefault(c, obj, nil, "spec.progressDeadlineSeconds", unlimited)
	keepRollingUpdate(obj, c, int64(1))
	rollbackToAnnotation(obj)
	return selectByTemplate(obj, c)
}

func deploymentToExtensions(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.progressDeadlineSeconds", int64(600))
	keepRollingUpdate(obj, c, "25%")
	return deploymentToV1beta1(obj, c)
}

func deploymentFromV1beta1(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.revisionHistoryLimit", int64(2))
	rollbackToAnnotation(obj)
	return selectByTemplate(obj, c)
}

func deploymentToV1beta1(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.revisionHistoryLimit", int64(10))
	if revision, ok := takeNumberAnnotation(obj, rollbackAnnotation); ok {
		put(obj, revision, "spec", "rollbackTo", "revision")
	}
	return nil
}

func keepRollingUpdate(obj object.Map, c *catalog.Context, step any) {
	if object.String(obj, "spec", "strategy", "type") != "Recreate" {
		keepDefault(c, obj, nil, "spec.strategy.rollingUpdate.maxSurge", step)
		keepDefault(c, obj, nil, "spec.strategy.rollingUpdate.maxUnavailable", step)
	}
}

func rollbackToAnnotation(obj object.Map) {
	if rollback, ok := take(object.Child(obj, "spec"), "rollbackTo").(object.Map); ok {
		revision, _ := rollback["revision"].(int64) // 0 is the last revision.
		annotate(obj, rollbackAnnotation, strconv.FormatInt(revision, 10))
	}
}

func daemonSetFromExtensions(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.updateStrategy.type", "OnDelete")
	if generation, ok := take(object.Child(obj, "spec"), "templateGeneration").(int64); ok {
		annotate(obj, generationAnnotation, strconv.FormatInt(generation, 10))
	}
	return selectByTemplate(obj, c)
}

func daemonSetToExtensions(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.updateStrategy.type", "RollingUpdate")
	if generation, ok := takeNumberAnnotation(obj, generationAnnotation); ok {
		put(obj, generation, "spec", "templateGeneration")
	}
	return nil
}

func statefulSetFromV1beta1(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.updateStrategy.type", "OnDelete")
	return selectByTemplate(obj, c)
}

func statefulSetToV1beta1(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.updateStrategy.type", "RollingUpdate")
	return nil
}

// selectByTemplate writes out what the oldest versions took from the pod template.
func selectByTemplate(obj object.Map, c *catalog.Context) error {
	labels := object.Child(obj, "spec", "template", "metadata", "labels")
	if object.Get(obj, "spec", "selector") == nil {
		if len(labels) == 0 {
			return catalog.ErrorAt(object.Keys("spec", "selector"),
				appsV1+" requires it, and the pod template has no labels to take it from", "Add both")
		}
		put(obj, object.Copy(labels), "spec", "selector", "matchLabels")
		c.Change(object.Keys("spec", "selector"), "set to the pod template's labels, its default before the conversion")
	}
	if len(labels) > 0 && object.Empty(object.Get(obj, "metadata", "labels")) {
		put(obj, object.Copy(labels), "metadata", "labels")
		c.Change(object.Keys("metadata", "labels"), "set to the pod template's labels, its default before the conversion")
	}
	return nil
}

func takeNumberAnnotation(obj object.Map, key string) (int64, bool) {
	text, _ := annotation(obj, key)
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, false
	}
	unannotate(obj, key)
	return number, true
}
