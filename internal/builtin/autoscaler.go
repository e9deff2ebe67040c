package builtin

import (
	"fmt"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	autoscalingV1      = "autoscaling/v1"
	autoscalingV2beta1 = "autoscaling/v2beta1"

	// The server keeps in these annotations what the older versions have no field for.
	metricsAnnotation  = "autoscaling.alpha.kubernetes.io/metrics"
	behaviorAnnotation = "autoscaling.alpha.kubernetes.io/behavior"
	// These two contain status.
	conditionsAnnotation = "autoscaling.alpha.kubernetes.io/conditions"
	currentAnnotation    = "autoscaling.alpha.kubernetes.io/current-metrics"
)

// autoscalers chains the versions, because the metrics annotation of v1 has the
// shape of v2beta1, and both have the behavior annotation.
func (r registry) autoscalers() {
	const kind = "HorizontalPodAutoscaler"
	r.link(kind, autoscalingV1, autoscalingV2beta1,
		direction{"The metrics annotation and `targetCPUUtilizationPercentage` become `metrics`.", autoscalerFromV1},
		direction{"`metrics` becomes `targetCPUUtilizationPercentage` and the metrics annotation.", autoscalerToV1})
	r.link(kind, autoscalingV2beta1, "autoscaling/v2beta2",
		direction{"Each metric gets a `metric` and a typed `target`. The behavior annotation becomes `behavior`.", autoscalerFromV2beta1},
		direction{"Each `metric` and `target` is flattened. `behavior` becomes an annotation, with its defaults written out.", autoscalerToV2beta1})
	r.alike(kind, "autoscaling/v2beta2", "autoscaling/v2")

	r.fix("scale-target-version", "`scaleTargetRef` and described objects follow to a version that the target serves.", followReferences, kind+".autoscaling")
	r.fix("zero-metric-target", "The zero that v1 and v2beta1 put beside an object metric's average, and that a create rejects, is replaced.", fixZeroTargets, kind+".autoscaling")
	r.fix("autoscaler-features", "Behavior is lost before 1.18, and its `tolerance` before 1.35, also in an annotation. A container metric fails before 1.27.", fixAutoscalerFeatures, kind+".autoscaling")
}

func autoscalerFromV1(obj object.Map, _ *catalog.Context) error {
	metrics, err := annotatedMetrics(obj)
	if err != nil {
		return err
	}
	if percent := take(object.Child(obj, "spec"), "targetCPUUtilizationPercentage"); percent != nil {
		metrics = append(metrics, object.Map{"type": "Resource", "resource": object.Map{"name": "cpu", "targetAverageUtilization": percent}})
	}
	if len(metrics) > 0 {
		put(obj, metrics, "spec", "metrics")
	}
	object.Unannotate(obj, metricsAnnotation)
	object.Unannotate(obj, conditionsAnnotation)
	object.Unannotate(obj, currentAnnotation)
	return nil
}

func autoscalerToV1(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	metrics, ok := spec["metrics"].([]any)
	if !ok {
		return nil
	}
	delete(spec, "metrics")
	var others []any
	var percents []int64
	for _, item := range metrics {
		metric, _ := item.(object.Map)
		percent, ok := object.Get(metric, "resource", "targetAverageUtilization").(int64)
		if ok && metric["type"] == "Resource" && object.String(metric, "resource", "name") == "cpu" {
			percents = append(percents, percent)
		} else {
			others = append(others, item)
		}
	}
	if len(percents) > 0 {
		spec["targetCPUUtilizationPercentage"] = slices.Min(percents)
	}
	if len(percents) > 1 {
		c.Change(object.Keys("spec", "targetCPUUtilizationPercentage"), "set to the lowest of several CPU targets, which always asks for the most replicas: v1 keeps only one")
	}
	if len(others) == 0 {
		object.Unannotate(obj, metricsAnnotation)
		return nil
	}
	return annotateJSON(obj, metricsAnnotation, others)
}

func autoscalerFromV2beta1(obj object.Map, _ *catalog.Context) error {
	for _, metric := range object.Maps(object.Get(obj, "spec", "metrics")) {
		structureMetric(metric)
	}
	behavior, err := annotatedBehavior(obj)
	if err != nil {
		return err
	}
	if len(behavior) > 0 {
		put(obj, behavior, "spec", "behavior")
	}
	object.Unannotate(obj, behaviorAnnotation)
	return nil
}

func autoscalerToV2beta1(obj object.Map, c *catalog.Context) error {
	spec := object.Child(obj, "spec")
	for i, metric := range object.Maps(spec["metrics"]) {
		flattenMetric(i, metric, c)
	}
	behavior := object.Child(spec, "behavior")
	if behavior == nil {
		return nil
	}
	delete(spec, "behavior")
	keepBehaviorDefaults(behavior, c)
	return annotateBehavior(obj, behavior)
}

func annotatedMetrics(obj object.Map) ([]any, error) {
	value, err := annotatedJSON(obj, metricsAnnotation)
	metrics, ok := value.([]any)
	if value != nil && !ok {
		return nil, catalog.ErrorAt(annotationPath(metricsAnnotation), "it is not a list of metrics", "Correct or remove it")
	}
	return metrics, err
}

// annotatedJSON returns the JSON value in an annotation, or nil if there is none.
func annotatedJSON(obj object.Map, key string) (any, error) {
	text, ok := annotation(obj, key)
	if !ok {
		return nil, nil
	}
	wrapped, err := object.Decode([]byte(`{"value":` + text + `}`))
	if err != nil {
		return nil, catalog.ErrorAt(annotationPath(key), err.Error(), "Correct or remove it")
	}
	return wrapped["value"], nil
}

func annotateJSON(obj object.Map, key string, value any) error {
	text, err := object.Encode(value)
	if err != nil {
		return fmt.Errorf("writing %s: %w", annotationPath(key), err)
	}
	object.Annotate(obj, key, string(text))
	return nil
}
