package cluster

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// firstRetry is how long a failure is remembered. It doubles with each further
// failure, so that a long restore spends ever less of its time on a dead API.
const firstRetry = 30 * time.Second

// memo remembers one answer for each key. Callers that ask for the same key share
// one load, and other keys never wait for it. Its zero value is ready for use.
type memo[K comparable, V any] struct {
	cells sync.Map // K to *cell[V]
	// With a limit, it forgets all whenever it has taken in that many keys.
	limit int64
	keys  atomic.Int64
}

type cell[V any] struct {
	loading sync.Mutex
	answer  atomic.Pointer[answer[V]]
}

type answer[V any] struct {
	value   V
	err     error
	pause   time.Duration
	expires time.Time
}

func (a *answer[V]) holds() bool {
	return a != nil && (a.pause == 0 || time.Now().Before(a.expires))
}

func (m *memo[K, V]) get(key K, load func() (V, error)) (V, error) {
	found, ok := m.cells.Load(key)
	if !ok {
		if m.limit > 0 && m.keys.Add(1)%m.limit == 0 {
			m.cells.Clear()
		}
		found, _ = m.cells.LoadOrStore(key, new(cell[V]))
	}
	return found.(*cell[V]).get(load)
}

func (c *cell[V]) get(load func() (V, error)) (V, error) {
	if a := c.answer.Load(); a.holds() {
		return a.value, a.err
	}
	c.loading.Lock()
	defer c.loading.Unlock()
	last := c.answer.Load()
	if last.holds() {
		return last.value, last.err
	}
	a := new(answer[V])
	a.value, a.err = load()
	if a.err != nil && !isPermanent(a.err) {
		a.pause = firstRetry
		if last != nil {
			a.pause = 2 * last.pause
		}
		a.expires = time.Now().Add(a.pause)
	}
	c.answer.Store(a)
	return a.value, a.err
}

// permanentError is a failure that asking again would not cure.
type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

func permanent(err error) error { return permanentError{err} }

func isPermanent(err error) bool {
	return errors.As(err, new(permanentError)) || errors.Is(err, validation.ErrNoSchema)
}
