package build

import (
	"runtime/debug"
	"testing"
)

func TestAStampWinsOverTheModulesVersion(t *testing.T) {
	module := func(version string) *debug.BuildInfo { return &debug.BuildInfo{Main: debug.Module{Version: version}} }
	for _, test := range []struct {
		name, stamped string
		info          *debug.BuildInfo
		want          string
	}{
		{"a release", "v1.2.0", module("v1.1.0"), "v1.2.0"},
		{"go install", "", module("v1.1.0"), "v1.1.0"},
		{"go run", "", module("(devel)"), "devel"},
		{"no build information", "", nil, "devel"},
	} {
		if got := version(test.stamped, test.info); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
