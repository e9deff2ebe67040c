package object

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// LabelIndex finds, among many items, the few that a selector may match. Its zero value is ready for use.
type LabelIndex[T any] struct {
	all     []T
	byLabel map[[2]string][]T
}

// Add files an item under its labels.
func (x *LabelIndex[T]) Add(item T, labels map[string]string) {
	if x.byLabel == nil {
		x.byLabel = map[[2]string][]T{}
	}
	x.all = append(x.all, item)
	for key, value := range labels {
		x.byLabel[[2]string{key, value}] = append(x.byLabel[[2]string{key, value}], item)
	}
}

// Candidates returns the items that meet the narrowest of a selector's requirements for a
// value, in lists that are not copies. The caller still has to match each.
func (x *LabelIndex[T]) Candidates(selector metav1.LabelSelector) [][]T {
	best, fewest := [][]T{x.all}, len(x.all)
	narrow := func(key string, values ...string) {
		var lists [][]T
		count := 0
		for _, value := range values {
			if items := x.byLabel[[2]string{key, value}]; items != nil {
				lists, count = append(lists, items), count+len(items)
			}
		}
		if count < fewest {
			best, fewest = lists, count
		}
	}
	for key, value := range selector.MatchLabels {
		narrow(key, value)
	}
	for _, r := range selector.MatchExpressions {
		if r.Operator == metav1.LabelSelectorOpIn {
			narrow(r.Key, r.Values...)
		}
	}
	return best
}
