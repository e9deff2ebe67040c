// Package plan runs a whole backup, a set of manifests or a live cluster through
// the engine. Its result is a plain list of items, of which every report is a view.
package plan

import (
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/object"
)

// APIVersion is the version of the plan's JSON format.
const APIVersion = "velero-skew/v1"

// Plan says what will happen to every object.
type Plan struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Source and Target describe both sides for a reader.
	Source string `json:"source,omitempty"`
	Target string `json:"target,omitempty"`
	// Summary counts the items of each outcome.
	Summary map[engine.Outcome]int `json:"summary"`
	// Notices concern the run as a whole.
	Notices []Notice `json:"notices,omitempty"`
	// Items starts with the failed objects that protect something. The others follow
	// by resource, namespace and name.
	Items []Item `json:"items"`
}

// Notice is something to know that is not about one object.
type Notice struct {
	// Code is stable, for programs: "hang", "addon-missing", "stored-versions".
	Code    string `json:"code"`
	Message string `json:"message"`
	// Finding is set where the notice alone makes the exit code 1.
	Finding bool `json:"finding"`
}

// Item is one object, named as the backup names it.
type Item struct {
	Resource  string `json:"resource"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// ToNamespace is set where a namespace mapping applies.
	ToNamespace string `json:"toNamespace,omitempty"`
	// Backup is set in a plan of several backups.
	Backup string `json:"backup,omitempty"`
	engine.Verdict
}

// Result is an item with its objects, which a plan does not keep.
type Result struct {
	Item
	// Before is the object as the source holds it, or nil if it is unreadable. After
	// is the object as it arrives, without the fields that the target prunes, or nil
	// if none arrives. Both may hold a Secret's values.
	Before, After object.Map
}

// Findings reports whether anything needs the user's attention.
func (p *Plan) Findings() bool {
	for _, notice := range p.Notices {
		if notice.Finding {
			return true
		}
	}
	for i := range p.Items {
		if p.Items[i].Finding() {
			return true
		}
	}
	return false
}
