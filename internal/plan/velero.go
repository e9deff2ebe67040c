package plan

import (
	"github.com/velero-skew/velero-skew/internal/archive"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// Output is what a backup's results are written as.
type Output int

// The outputs.
const (
	NoOutput    Output = iota
	AsBackup           // Velero restores it later, with no data of volumes beside it
	AsManifests        // none of Velero's own actions ever runs
)

// followVelero has the plan take what Velero takes of a backup.
func (r *runner) followVelero(in *source.Input) error {
	backup := velero.Backup{Objects: r.source, Record: in.Record, Volumes: in.Volumes, Copied: r.Output != NoOutput}
	if !backup.Copied {
		if err := velero.Validate(r.Spec, r.Policy, r.Modifiers); err != nil {
			return err
		}
		r.noticeLongNames()
	}
	selection := r.restore.Select(backup, r.Catalog, r.Target)
	r.omits = selection.Omits
	if r.Output != AsManifests {
		r.actions = selection
	}
	return nil
}

// noticeLongNames finds the entries that fail a restore, whatever its filters.
func (r *runner) noticeLongNames() {
	for _, resource := range r.source.Resources() {
		for stored := range r.source.List(resource, "") {
			if len(stored.Ref().Name) > archive.MaxNameLength {
				r.notice(finding.NameTooLong, finding.Error, "Velero cannot unpack this backup, and restores none of it: the name of %s is longer than %d characters. Restore the copy that `skew convert` writes, which has shorter file names.",
					stored.Ref(), archive.MaxNameLength)
			}
		}
	}
}

// dropped skips an object that Velero's own actions skip.
func (r *runner) dropped(t *task, obj object.Map) bool {
	if r.actions == nil {
		return false
	}
	reason, dropped := r.actions.Drops(t.Ref, obj)
	if dropped {
		t.Dropped, t.Findings = true, finding.List{reason}
	}
	return dropped
}

// detach follows what Velero does to an object for the sake of one that it drops, and
// to its storage class. It returns the object to write: a converted backup leaves all that to the
// Velero that restores it, but for a claim's volume, which it does not have.
func (r *runner) detach(original object.Map, result *engine.Result) object.Map {
	attached := result.Object
	if r.actions != nil && attached != nil {
		var findings finding.List
		result.Object, findings = r.actions.Detach(result.Ref, original, attached)
		if result.Object["kind"] == "PersistentVolumeClaim" {
			attached = result.Object
		}
		result.Object, _ = velero.ChangeClasses(result.Ref.Resource, result.Object, r.Config.StorageClasses)
		result.Findings.Add(findings...)
	}
	if r.Output == NoOutput {
		return result.Object
	}
	return attached
}

func (r *runner) noticeUnmatched() {
	for _, name := range r.filters.Unmatched() {
		r.notice(finding.FilterUnmatched, finding.Warning, "No object matches %s. Check its spelling against `skew inspect`. A resource that the target does not serve needs its group, as in podsecuritypolicies.policy.", name)
	}
}
