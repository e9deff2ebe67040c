package verify

import (
	"regexp"

	"github.com/velero-skew/velero-skew/internal/engine/bookkeeping"
	"github.com/velero-skew/velero-skew/internal/object"
)

// writer is who has written a field since its object was created.
type writer int

const (
	nobody writer = iota // it came with the object: from Velero, as a default, or from admission
	controller
	user
)

// controllers matches the names under which controllers write.
var controllers = regexp.MustCompile(`controller|operator|manager|injector|scheduler|provisioner|resizer|^(kubelet|kube-apiserver|k3s)$`)

// writerOf passes over the entries of managedFields that Velero has put back from the backup,
// which are older than the object, unless those are of another backup.
func writerOf(live object.Map, path object.Path, ofAnotherBackup bool) (found writer) {
	created := object.String(live, "metadata", "creationTimestamp")
	for _, entry := range object.Maps(object.Get(live, "metadata", "managedFields")) {
		switch manager := object.String(entry, "manager"); {
		case manager == "velero", manager == "velero-server", object.String(entry, "time") < created && !ofAnotherBackup:
		case !bookkeeping.Owns(entry, live, path):
		case controllers.MatchString(manager):
			found = controller
		default:
			return user
		}
	}
	return found
}
