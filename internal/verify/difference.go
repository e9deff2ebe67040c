package verify

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	velerov1 "github.com/vmware-tanzu/velero/pkg/apis/velero/v1"
	"github.com/vmware-tanzu/velero/pkg/label"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/engine/bookkeeping"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/owned"
	"github.com/velero-skew/velero-skew/internal/validation"
)

const mostDifferences = 20

// content returns what is compared of an object: a copy of its body, labels and annotations,
// without the fields that say nothing.
func content(obj object.Map, known *catalog.Catalog) object.Map {
	out := object.Body(obj)
	out["apiVersion"], out["kind"] = obj["apiVersion"], obj["kind"]
	out = object.Copy(out)
	for _, field := range []string{"labels", "annotations"} {
		maps.Copy(object.Ensure(out, "metadata", field), object.Child(obj, "metadata", field))
	}
	owned.Remove(owned.Unsteady, out)
	for _, fields := range known.Kind(object.GVK(obj).GroupKind()).Owned {
		for _, path := range slices.Backward(fields.Find(out, nil)) {
			pattern.Delete(out, path)
		}
	}
	// An old autoscaler has its newer fields here, as JSON that each release spells in its own way.
	annotations := object.Child(out, "metadata", "annotations")
	for key, value := range annotations {
		if strings.HasPrefix(key, "autoscaling.alpha.kubernetes.io/") {
			if decoded, err := object.Decode(fmt.Appendf(nil, `{"value":%v}`, value)); err == nil {
				annotations[key] = decoded["value"]
			}
		}
	}
	return out
}

// differences leaves out defaults, and what a server or a controller has written.
func (v *verifier) differences(e *expectation, want, live object.Map) []diff.Difference {
	gvk := object.GVK(want)
	builtin := validation.BuiltinGroup(gvk.Group)
	defaults := validation.Source{Minor: v.Plan.Target.Minor(), Schema: func() *validation.Schema {
		own, _ := v.Plan.Target.Schema(gvk) // Without it, who wrote a field tells a default.
		return own
	}}.Defaults(want)
	all := diff.Compare(want, content(live, v.Plan.Catalog), defaults)
	backup := object.String(live, "metadata", "labels", velerov1.BackupNameLabel)
	ofAnother := backup != "" && v.in.Record != nil && backup != label.GetValidName(v.in.Record.Name)
	return slices.DeleteFunc(all, func(d diff.Difference) bool {
		switch {
		case d.ValueOrigin < diff.Set, d.Before == nil && owned.Is(owned.Emptied|owned.Assigned, want, d.Path, d.After):
			return true
		case d.Path.String() == "spec.replicas" && v.scaled[workload{gvk.Kind, e.ref.Namespace, e.ref.Name}]:
			return true
		case builtin && renamedImage(d, v.Plan.Config.ImageNames):
			return true
		case d.After == nil:
			// A server leaves out a zero that a conversion or a modifier wrote.
			return builtin && e.rewritten && object.Zero(d.Before)
		case d.Before != nil:
			return builtin && e.rewritten && sameQuantity(d) || writerOf(live, d.To, ofAnother) == controller
		case object.Empty(object.Get(live, "metadata", "managedFields")):
			// With no record of who wrote what, a new field in a built-in spec may be a default.
			return d.To[0].Key == "metadata" || d.To[0].Key == "spec" && builtin && !d.To[len(d.To)-1].IsIndex
		default:
			return writerOf(live, d.To, ofAnother) != user
		}
	})
}

// renamedImage reports whether Velero's action change-image-name explains a difference. Of
// several rules that match it takes one at random, so a plan cannot foresee the name.
func renamedImage(d diff.Difference, rules map[string]string) bool {
	image, _ := d.Before.(string)
	if path := d.Path.Shape(); !strings.HasSuffix(path, "spec.containers[].image") && !strings.HasSuffix(path, "spec.initContainers[].image") {
		return false
	}
	for _, rule := range rules {
		from, to, _ := strings.Cut(rule, ",")
		if to != "" && d.After == strings.ReplaceAll(image, strings.TrimSpace(from), strings.TrimSpace(to)) {
			return true
		}
	}
	return false
}

// sameQuantity knows that a server writes 1024Mi as 1Gi.
func sameQuantity(d diff.Difference) bool {
	if !slices.ContainsFunc(d.Path, func(s object.Segment) bool {
		return slices.Contains([]string{"resources", "hard", "limits", "capacity", "sizeLimit"}, s.Key)
	}) {
		return false
	}
	before, err1 := resource.ParseQuantity(fmt.Sprint(d.Before))
	after, err2 := resource.ParseQuantity(fmt.Sprint(d.After))
	return err1 == nil && err2 == nil && before.Equal(after)
}

// describe quotes numbers, switches and images. Any other text may be a password.
func describe(differences []diff.Difference, want object.Map, restored bool) (findings finding.List) {
	fix := "To put the backup's value back, restore it with --existing-resource-policy=update"
	if !restored && want["kind"] != "Namespace" {
		fix = "Velero did not create it, and leaves an object that exists. " + fix
	}
	for _, d := range differences[:min(len(differences), mostDifferences)] {
		f := finding.Finding{Code: finding.Different, Severity: finding.Error, Effect: finding.Lost, Path: d.Path, Message: "the cluster has another value", Fix: fix}
		plain := func(value any) bool {
			switch value.(type) {
			case bool, int64, float64:
				return true
			default:
				return d.Path[len(d.Path)-1].Key == "image" && d.Path[0].Key == "spec" && validation.BuiltinGroup(object.GVK(want).Group)
			}
		}
		switch {
		case d.Before == nil:
			f.Effect, f.Message = "", "the cluster has a value that the backup has not"
		case d.After == nil:
			f.Message = "the cluster lacks the value"
		case object.Quotable(want) && plain(d.Before) && plain(d.After):
			f.Message = fmt.Sprintf("the cluster has %v in the place of %v", d.After, d.Before)
		}
		findings.Add(f)
	}
	if more := len(differences) - mostDifferences; more > 0 {
		findings.Add(finding.Finding{Code: finding.Different, Severity: finding.Error, Message: fmt.Sprintf("it differs in %d more places", more), Fix: fix})
	}
	return findings
}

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
