package object

import (
	"maps"
	"slices"
)

// Missing lists the highest paths at which want has a value and have has none. It
// looks into lists only where both have the same length.
func Missing(want, have Map) []Path { return missing(want, have, nil) }

func missing(want, have any, path Path) []Path {
	var paths []Path
	switch w := want.(type) {
	case Map:
		h, isMap := have.(Map)
		for _, key := range slices.Sorted(maps.Keys(w)) {
			if value, found := h[key]; found {
				paths = append(paths, missing(w[key], value, path.Key(key))...)
			} else if isMap && !Empty(w[key]) {
				paths = append(paths, path.Key(key))
			}
		}
	case []any:
		if h, ok := have.([]any); ok && len(h) == len(w) {
			for i := range w {
				paths = append(paths, missing(w[i], h[i], path.Index(i))...)
			}
		}
	}
	return paths
}
