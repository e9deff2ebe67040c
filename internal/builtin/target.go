package builtin

import "github.com/velero-skew/velero-skew/internal/catalog"

// since reports whether the target is known to run 1.minor or later.
func since(c *catalog.Context, minor int) bool { return c.Target.Minor() >= minor }

// targetBefore reports whether the target is known to be older than 1.minor.
func targetBefore(c *catalog.Context, minor int) bool {
	return c.Target.Minor() > 0 && c.Target.Minor() < minor
}

// sameRelease reports whether the object comes from a cluster like the target,
// where whatever was stale or switched on is taken to be so here too.
func sameRelease(c *catalog.Context) bool {
	return c.SourceMinor > 0 && c.SourceMinor == c.Target.Minor()
}
