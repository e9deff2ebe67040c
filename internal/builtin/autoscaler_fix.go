package builtin

import (
	"fmt"
	"strings"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// metricPath returns the path to name for a field of a metric.
type metricPath func(keys ...string) object.Path

// rewriteMetrics calls a function for each metric, also in the annotation of v1,
// which is parsed only if it contains the marker. The function
// adds a Change if it changes the metric.
func rewriteMetrics(obj object.Map, c *catalog.Context, marker string, rewrite func(metric object.Map, at metricPath) error) error {
	for i, metric := range object.Maps(object.Get(obj, "spec", "metrics")) {
		if err := rewrite(metric, object.Keys("spec", "metrics").Index(i).Key); err != nil {
			return err
		}
	}
	if text, _ := annotation(obj, metricsAnnotation); obj["apiVersion"] != autoscalingV1 || !strings.Contains(text, marker) {
		return nil
	}
	metrics, _ := annotatedMetrics(obj) // The server ignores one that it cannot read.
	changes := len(c.List)
	for _, metric := range object.Maps(metrics) {
		if err := rewrite(metric, func(...string) object.Path { return annotationPath(metricsAnnotation) }); err != nil {
			return err
		}
	}
	if len(c.List) == changes {
		return nil
	}
	return annotateJSON(obj, metricsAnnotation, metrics)
}

func followReferences(obj object.Map, c *catalog.Context) error {
	if sameRelease(c) {
		return nil
	}
	follow(object.Child(obj, "spec", "scaleTargetRef"), c, object.Keys("spec", "scaleTargetRef", "apiVersion"))
	return rewriteMetrics(obj, c, `"object"`, func(metric object.Map, at metricPath) error {
		for _, field := range []string{"describedObject", "target"} {
			follow(object.Child(metric, "object", field), c, at("object", field, "apiVersion"))
		}
		return nil
	})
}

func follow(reference object.Map, c *catalog.Context, at object.Path) {
	named := object.GVK(reference)
	if named.Version == "" || named.Kind == "" {
		return
	}
	if served, ok := c.Catalog.Replacement(c.Target, named); ok {
		object.SetGVK(reference, served)
		c.Change(at, fmt.Sprintf("now names the %s of %s, because the target does not serve it in %s", served.Kind, served.GroupVersion(), named.GroupVersion()))
	}
}

// fixZeroTargets mends what the server itself hands out and does not take back. The
// value is unused beside an average, so any positive one keeps the meaning.
func fixZeroTargets(obj object.Map, c *catalog.Context) error {
	return rewriteMetrics(obj, c, `"averageValue"`, func(metric object.Map, at metricPath) error {
		source := object.Child(metric, "object")
		if hasZeroBesideAverage(source) {
			source["targetValue"] = source["averageValue"]
			c.Change(at("object", "targetValue"), "the unused targetValue of an object metric is set to its averageValue, because the target rejects zero")
		}
		if target := object.Child(source, "target"); target["type"] == "AverageValue" && isZero(target["value"]) {
			delete(target, "value")
			c.Change(at("object", "target", "value"), "left out: it is unused beside averageValue, and the target rejects zero")
		}
		return nil
	})
}

// fixAutoscalerFeatures sees into the annotations, which the target's schema cannot.
func fixAutoscalerFeatures(obj object.Map, c *catalog.Context) error {
	if sameRelease(c) {
		return nil
	}
	if targetBefore(c, 27) {
		err := rewriteMetrics(obj, c, `"ContainerResource"`, func(metric object.Map, at metricPath) error {
			if metric["type"] != "ContainerResource" {
				return nil
			}
			return catalog.ErrorAt(at("containerResource"),
				"container metrics are on by default from Kubernetes 1.27, and the target rejects them", "Use a Resource metric")
		})
		if err != nil {
			return err
		}
	}
	text, annotated := annotation(obj, behaviorAnnotation)
	switch version := obj["apiVersion"]; {
	case !annotated || version != autoscalingV1 && version != autoscalingV2beta1:
	case targetBefore(c, 18):
		object.Unannotate(obj, behaviorAnnotation)
		c.Lose(object.Keys("spec", "behavior"), "Kubernetes has scaling behavior from 1.18 on, and the target scales at its default pace")
	case targetBefore(c, 35) && strings.Contains(text, "olerance"):
		return loseTolerances(obj, c)
	}
	return nil
}

func loseTolerances(obj object.Map, c *catalog.Context) error {
	behavior, _ := annotatedBehavior(obj) // The server ignores one that it cannot read.
	losses := len(c.List)
	for _, direction := range []string{"scaleDown", "scaleUp"} {
		if take(object.Child(behavior, direction), "tolerance") != nil {
			c.Lose(object.Keys("spec", "behavior", direction, "tolerance"), "it is on by default from Kubernetes 1.35, and the target uses its cluster-wide tolerance")
		}
	}
	if len(c.List) == losses {
		return nil
	}
	return annotateBehavior(obj, behavior)
}
