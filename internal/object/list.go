package object

import "iter"

// Maps yields the items of a list that are objects, with their places. What has another
// type is left for the target's schema to reject.
func Maps(list any) iter.Seq2[int, Map] {
	return func(yield func(int, Map) bool) {
		items, _ := list.([]any)
		for i, item := range items {
			if m, _ := item.(Map); m != nil && !yield(i, m) {
				return
			}
		}
	}
}

// First returns the first object in a list that meets a condition, or nil.
func First(list any, meets func(Map) bool) Map {
	for _, item := range Maps(list) {
		if meets(item) {
			return item
		}
	}
	return nil
}

// Any reports whether an object in a list meets a condition.
func Any(list any, meets func(Map) bool) bool { return First(list, meets) != nil }
