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
	const history, deadline, strategy = "spec.revisionHistoryLimit", "spec.progressDeadlineSeconds", "spec.updateStrategy.type"
	rollbackToField := numberToField(rollbackAnnotation, "spec", "rollbackTo", "revision")
	generationToField := numberToField(generationAnnotation, "spec", "templateGeneration")
	r.link("Deployment", extensions, appsV1,
		direction{selector + ", as are the old defaults of `revisionHistoryLimit`, `progressDeadlineSeconds`, `maxSurge` and `maxUnavailable`. `rollbackTo` becomes an annotation.",
			inTurn(defaults(history, unlimited), defaults(deadline, unlimited), rollingUpdateBy(int64(1)), rollbackToAnnotation, selectByTemplate)},
		direction{"The defaults of `revisionHistoryLimit`, `progressDeadlineSeconds`, `maxSurge` and `maxUnavailable` are written out.",
			inTurn(defaults(deadline, int64(600)), rollingUpdateBy("25%"), defaults(history, int64(10)), rollbackToField)})
	r.link("Deployment", appsV1beta1, appsV1,
		direction{selector + ", as is the old default of `revisionHistoryLimit`. `rollbackTo` becomes an annotation.",
			inTurn(defaults(history, int64(2)), rollbackToAnnotation, selectByTemplate)},
		direction{"The default of `revisionHistoryLimit` is written out.", inTurn(defaults(history, int64(10)), rollbackToField)})
	r.link("DaemonSet", extensions, appsV1,
		direction{selector + ", as is the old default strategy, `OnDelete`. `templateGeneration` becomes an annotation.",
			inTurn(defaults(strategy, "OnDelete"), generationToAnnotation, selectByTemplate)},
		direction{"The default strategy, `RollingUpdate`, is written out.", inTurn(defaults(strategy, "RollingUpdate"), generationToField)})
	r.link("StatefulSet", appsV1beta1, appsV1,
		direction{selector + ", as is the old default strategy, `OnDelete`.", inTurn(defaults(strategy, "OnDelete"), selectByTemplate)},
		direction{"The default strategy, `RollingUpdate`, is written out.", defaults(strategy, "RollingUpdate")})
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

func rollingUpdateBy(step any) catalog.Func {
	return func(obj object.Map, c *catalog.Context) error {
		if object.String(obj, "spec", "strategy", "type") != "Recreate" {
			keepDefault(c, obj, nil, "spec.strategy.rollingUpdate.maxSurge", step)
			keepDefault(c, obj, nil, "spec.strategy.rollingUpdate.maxUnavailable", step)
		}
		return nil
	}
}

func rollbackToAnnotation(obj object.Map, _ *catalog.Context) error {
	if rollback, ok := take(object.Child(obj, "spec"), "rollbackTo").(object.Map); ok {
		revision, _ := rollback["revision"].(int64) // 0 is the last revision.
		object.Annotate(obj, rollbackAnnotation, strconv.FormatInt(revision, 10))
	}
	return nil
}

func generationToAnnotation(obj object.Map, _ *catalog.Context) error {
	if generation, ok := take(object.Child(obj, "spec"), "templateGeneration").(int64); ok {
		object.Annotate(obj, generationAnnotation, strconv.FormatInt(generation, 10))
	}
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

func numberToField(key string, field ...string) catalog.Func {
	return func(obj object.Map, _ *catalog.Context) error {
		text, _ := annotation(obj, key)
		if number, err := strconv.ParseInt(text, 10, 64); err == nil {
			object.Unannotate(obj, key)
			put(obj, number, field...)
		}
		return nil
	}
}
