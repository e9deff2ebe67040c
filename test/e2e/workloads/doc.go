// Package workloads draws workloads at random, each with a history, a tool that applies it and
// a Restore. It restores them among real controllers with Velero alone and with the plugin,
// which must never do worse: during the restore, or at the owner's next change.
package workloads
