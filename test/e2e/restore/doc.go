// Package restore holds the tests in which a real Velero runs the plugin.
package restore
