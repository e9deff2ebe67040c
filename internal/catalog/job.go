package catalog

// Job is what is being done with the objects.
type Job int

// The jobs.
const (
	Trial       Job = iota // a stored object is converted to see what comes of it
	Record                 // a manifest inside an object is converted: Helm's, or kubectl's annotation
	Restore                // Velero restores a backup through the plugin
	VeleroAlone            // Velero restores it without
	Apply                  // a person applies manifests
	Upgrade                // live objects stay while their cluster becomes the target
	Rewrite                // live objects are rewritten for that cluster
)

// Authored reports whether a person or a chart wrote the objects. No server has filled in
// their defaults, and they may not have been valid anywhere.
func (j Job) Authored() bool { return j == Record || j == Apply }

// StandsAlone reports whether the object is never created as it is, and has no Pods or revisions.
func (j Job) StandsAlone() bool { return j == Trial || j == Record }

// Advisory reports whether nothing repairs or refuses the objects.
func (j Job) Advisory() bool { return j == VeleroAlone || j == Upgrade }

// Live reports whether the objects come from a running cluster, where each list is a request.
func (j Job) Live() bool { return j == Upgrade || j == Rewrite }
