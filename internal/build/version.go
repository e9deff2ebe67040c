// Package build tells which build of a command is running.
package build

import "runtime/debug"

// Version returns the version that a release's build stamped, or else the module's,
// which go install records.
func Version(stamped string) string {
	info, _ := debug.ReadBuildInfo()
	return version(stamped, info)
}

func version(stamped string, info *debug.BuildInfo) string {
	switch {
	case stamped != "":
		return stamped
	case info != nil && info.Main.Version != "" && info.Main.Version != "(devel)":
		return info.Main.Version
	default:
		return "devel"
	}
}
