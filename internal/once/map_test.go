package once

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
)

func TestCallersShareOneLoad(t *testing.T) {
	var m Map[int, int]
	var loads atomic.Int64
	var callers sync.WaitGroup
	for i := range 100 {
		callers.Go(func() {
			if got, _ := m.Get(i%2, func() (int, error) { loads.Add(1); return i % 2, nil }); got != i%2 {
				t.Errorf("key %d has %d", i%2, got)
			}
		})
	}
	callers.Wait()
	if loads.Load() != 2 {
		t.Errorf("%d loads of two keys", loads.Load())
	}
}

func TestAFailureStaysOneUntilItIsForgotten(t *testing.T) {
	var m Map[string, string]
	get := func(key, value string, err error) string {
		value, err = m.Get(key, func() (string, error) { return value, err })
		if err != nil {
			return err.Error()
		}
		return value
	}
	get("good", "first", nil)
	get("bad", "", errors.New("down"))
	if got := get("bad", "second", nil); got != "down" {
		t.Errorf("got %q, want the failure", got)
	}
	m.ForgetFailures()
	if got := get("good", "second", nil) + " " + get("bad", "second", nil); got != "first second" {
		t.Errorf("got %q", got)
	}
}

func TestALimitForgetsOldKeys(t *testing.T) {
	m, loads := Map[int, int]{Limit: 3}, 0
	for _, key := range []int{1, 2, 1, 3, 1} {
		_, _ = m.Get(key, func() (int, error) { loads++; return 0, nil })
	}
	if loads != 4 {
		t.Errorf("%d loads, want 4", loads)
	}
}
