package builtin

import (
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// metricShape says where the fields of one source of metrics lie in v2beta1.
type metricShape struct {
	source   string
	selector string // "" for a source that is a resource, and has no metric name
	// targets are the kinds of target that the source can have. The first that has
	// a value is in force.
	targets []metricTarget
}

type metricTarget struct{ kind, flat, field string }

func metricShapes() [5]metricShape {
	utilization := metricTarget{"Utilization", "targetAverageUtilization", "averageUtilization"}
	average := metricTarget{"AverageValue", "targetAverageValue", "averageValue"}
	value := metricTarget{"Value", "targetValue", "value"}
	return [...]metricShape{
		{"resource", "", []metricTarget{utilization, average}},
		{"containerResource", "", []metricTarget{utilization, average}},
		{"pods", "selector", []metricTarget{average}},
		{"external", "metricSelector", []metricTarget{value, average}},
		{"object", "selector", []metricTarget{{"AverageValue", "averageValue", "averageValue"}, value}},
	}
}

func structureMetric(metric object.Map) {
	for _, shape := range metricShapes() {
		source := object.Child(metric, shape.source)
		if source == nil {
			continue
		}
		move(source, "target", source, "describedObject")
		if shape.selector != "" {
			move(source, "metricName", source, "metric", "name")
			move(source, shape.selector, source, "metric", "selector")
		}
		if hasZeroBesideAverage(source) {
			delete(source, "targetValue")
		}
		target := object.Map{}
		for _, t := range shape.targets {
			move(source, t.flat, target, t.field)
			if target[t.field] != nil && target["type"] == nil {
				target["type"] = t.kind
			}
		}
		source["target"] = target
	}
}

func flattenMetric(i int, metric object.Map, c *catalog.Context) {
	for _, shape := range metricShapes() {
		source := object.Child(metric, shape.source)
		if source == nil {
			continue
		}
		target, _ := take(source, "target").(object.Map)
		// An object metric is the one that may have two values, and goes by its type.
		// In v2beta1 the average would win.
		byValue := take(target, "type") == "Value" && shape.source == "object" && target["value"] != nil
		for _, t := range shape.targets {
			if !byValue || t.kind == "Value" {
				move(target, t.field, source, t.flat)
			}
		}
		for _, key := range sortedKeys(target) {
			c.Change(object.Keys("spec", "metrics").Index(i).Key(shape.source, "target", key), "left out: this type of target does not use it")
		}
		if shape.source == "object" && source["targetValue"] == nil && source["averageValue"] != nil {
			source["targetValue"] = source["averageValue"] // Required and positive, though unused.
		}
		move(source, "describedObject", source, "target")
		if identifier := object.Child(source, "metric"); identifier != nil && shape.selector != "" {
			move(identifier, "name", source, "metricName")
			move(identifier, "selector", source, shape.selector)
			removeIfEmpty(source, "metric")
		}
	}
}

// hasZeroBesideAverage recognises how the server shows, in a flat object metric,
// that the required targetValue is not set.
func hasZeroBesideAverage(source object.Map) bool {
	return source["averageValue"] != nil && (source["targetValue"] == nil || isZero(source["targetValue"]))
}

func isZero(quantity any) bool { return quantity == "0" || quantity == int64(0) }
