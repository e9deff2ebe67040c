package cluster

import (
	"sync"

	"github.com/klauspost/compress/s2"
	"k8s.io/utils/lru"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// A cache keeps the schemas of so many bytes of JSON, and always enough for the versions
// of one kind.
const cachedBytes, cachedAtLeast = 128 << 10, 3

// SchemaCache keeps the schemas of the CRDs that were used last. A schema with its
// validators takes some forty times its JSON, and a restore is done with one kind
// before it starts on the next. The zero value is ready, and safe for concurrent use.
type SchemaCache struct {
	mu     sync.Mutex
	recent *lru.Cache
	bytes  int
}

type schemaKey struct {
	crd     *CRD
	version string
}

// size guesses at the JSON of one version's schema.
func (k schemaKey) size() int {
	whole, _ := s2.DecodedLen(k.crd.packed) // ParseCRD packed it.
	return whole / len(k.crd.Spec.Versions)
}

// Of is like crd.Schema.
func (c *SchemaCache) Of(crd *CRD, version string, minor int) (*validation.Schema, error) {
	key := schemaKey{crd, version}
	c.mu.Lock()
	if c.recent == nil {
		c.recent = lru.NewWithEvictionFunc(0, func(key lru.Key, _ any) { c.bytes -= key.(schemaKey).size() })
	}
	build, found := c.recent.Get(key)
	if !found {
		build = sync.OnceValues(func() (*validation.Schema, error) { return crd.Schema(version, minor) })
		c.recent.Add(key, build)
		c.bytes += key.size()
		for c.bytes > cachedBytes && c.recent.Len() > cachedAtLeast {
			c.recent.RemoveOldest()
		}
	}
	c.mu.Unlock()
	return build.(func() (*validation.Schema, error))()
}
