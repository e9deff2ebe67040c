// Package once works out a value for each key at most once.
package once

import (
	"sync"
	"sync/atomic"
)

// Map remembers what a load returned for each key. A failure stays a failure: every caller
// gets its error. Callers with the same key share one load, and other keys never wait for it.
// The zero value is ready for use.
type Map[K comparable, V any] struct {
	// With a Limit, it forgets all whenever it has taken in that many keys.
	Limit int64

	cells sync.Map // K to *cell[V]
	keys  atomic.Int64
}

type cell[V any] struct {
	loading sync.Mutex
	loaded  atomic.Bool
	value   V
	err     error
}

// Get returns what load returned for the key, and calls it if nobody has.
func (m *Map[K, V]) Get(key K, load func() (V, error)) (V, error) {
	found, ok := m.cells.Load(key)
	if !ok {
		if m.Limit > 0 && m.keys.Add(1)%m.Limit == 0 {
			m.cells.Clear()
		}
		found, _ = m.cells.LoadOrStore(key, new(cell[V]))
	}
	c := found.(*cell[V])
	if !c.loaded.Load() {
		c.loading.Lock()
		defer c.loading.Unlock()
		if !c.loaded.Load() {
			c.value, c.err = load()
			c.loaded.Store(true)
		}
	}
	return c.value, c.err
}

// ForgetFailures has the keys whose load failed loaded again.
func (m *Map[K, V]) ForgetFailures() {
	for key, found := range m.cells.Range {
		if c := found.(*cell[V]); c.loaded.Load() && c.err != nil {
			m.cells.Delete(key)
		}
	}
}
