package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/engine"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/source/manifest"
	"github.com/velero-skew/velero-skew/internal/validation"
	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

// targetFlags say what the objects are checked against.
type targetFlags struct {
	snapshot, release string
	crds              []string
}

func (t *targetFlags) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&t.snapshot, "target", "", "use a file from skew snapshot as the target, not the live cluster")
	flags.StringVar(&t.release, "target-version", "", fmt.Sprintf("use a Kubernetes release as the target, 1.%d to 1.%d, not the live cluster", embedded.OldestMinor, embedded.NewestMinor))
	flags.StringArrayVar(&t.crds, "crds", nil, "file or folder of CRDs to treat as installed on the target, plain or gzipped")
	cmd.MarkFlagsMutuallyExclusive("target", "target-version")
	var releases []string
	for minor := embedded.NewestMinor; minor >= embedded.OldestMinor; minor-- {
		releases = append(releases, fmt.Sprintf("1.%d", minor))
	}
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("target-version", cobra.FixedCompletions(releases, cobra.ShellCompDirectiveNoFileComp))
}

// target is what the flags name, before any CRDs are laid over it.
type target struct {
	cluster.Target
	name string
	// live is nil where the target is no running cluster.
	live *session
	// bare is set for a Kubernetes release, which has no add-ons.
	bare    bool
	notices finding.List
}

// lacksAddons explains the failures that say more about a bare target than about the
// objects. Served is the target with any CRDs laid over it.
func (t target) lacksAddons(made *plan.Plan, served cluster.Target) finding.List {
	if !t.bare || made.Summary[judge.Fail] == 0 {
		return nil
	}
	groups := map[string]bool{}
	for _, item := range made.Items {
		if item.Outcome == judge.Fail {
			groups[schema.ParseGroupResource(item.Resource).Group] = true
		}
	}
	for _, resource := range served.Resources() {
		delete(groups, resource.Group)
	}
	maps.DeleteFunc(groups, func(group string, _ bool) bool { return validation.BuiltinGroup(group) })
	if len(groups) == 0 {
		return nil
	}
	return finding.List{finding.Notice(finding.CRDsMissing, finding.Warning,
		"--target-version is Kubernetes alone, without %s. If the real target has those CRDs, pass them with --crds.", strings.Join(slices.Sorted(maps.Keys(groups)), ", "))}
}

func (t *targetFlags) open(cmd *cobra.Command, conn *connection) (target, error) {
	// An empty value, as an unset variable leaves it, must not mean the live cluster.
	switch {
	case cmd.Flags().Changed("target-version"):
		release, err := cluster.Embedded(t.release)
		if err != nil {
			return target{}, fmt.Errorf("--target-version: %w", err)
		}
		found := target{Target: release, name: fmt.Sprintf("Kubernetes 1.%d", release.Minor()), bare: true}
		if asked, _ := cluster.ParseMinor(t.release); asked != release.Minor() {
			found.notices = finding.List{finding.Notice(finding.NewerRelease, finding.Warning,
				"Kubernetes 1.%d is newer than this skew, so the plan is for 1.%d. Plan against the cluster or a snapshot of it to see what differs.", asked, release.Minor())}
		}
		return found, nil
	case cmd.Flags().Changed("target"):
		snapshot, err := readSnapshot(t.snapshot)
		if err != nil {
			return target{}, fmt.Errorf("--target: %w", err)
		}
		return clusterTarget(t.snapshot, snapshot, nil), nil
	}
	s, err := conn.open(cmd.Context())
	if err != nil {
		return target{}, fmt.Errorf("%w\nWithout a cluster, pass --target-version 1.%d or --target FILE", err, embedded.NewestMinor)
	}
	return clusterTarget(s.name, s.Live, s), nil
}

// clusterTarget is a running cluster, or a snapshot of one.
func clusterTarget(name string, served cluster.Target, live *session) target {
	found := target{Target: served, name: describe(name, served), live: live}
	if minor := served.Minor(); minor > embedded.NewestMinor {
		found.notices = finding.List{finding.Notice(finding.NewerRelease, finding.Note,
			"Kubernetes 1.%d is newer than this skew. The plan uses the target's own versions and fields, and the feature gates and release changes of 1.%d.", minor, embedded.NewestMinor)}
	}
	return found
}

func readSnapshot(path string) (*cluster.Snapshot, error) {
	file, err := os.Open(path)
	if err != nil {
		if _, notRelease := cluster.ParseMinor(path); notRelease == nil {
			err = fmt.Errorf("%w; for a Kubernetes release, pass --target-version", err)
		}
		return nil, err
	}
	defer func() { _ = file.Close() }()
	snapshot, err := cluster.ReadSnapshot(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return snapshot, nil
}

// readCRDs takes the CRDs from manifests that may have a whole add-on. Of two with
// one name, the later counts.
func (t *targetFlags) readCRDs(base cluster.Target, known *catalog.Catalog) ([]*cluster.CRD, error) {
	var crds []*cluster.CRD
	for _, path := range t.crds {
		found, err := crdsIn(path, base, known)
		if err != nil {
			return nil, fmt.Errorf("--crds: %w", err)
		}
		crds = append(crds, found...)
	}
	return cluster.LastOfEach(crds), nil
}

func crdsIn(path string, base cluster.Target, known *catalog.Catalog) ([]*cluster.CRD, error) {
	if strings.Contains(path, "://") {
		return nil, errors.New("it takes a file or a folder; download the CRDs first")
	}
	docs, err := manifest.ReadPath(path)
	if err != nil {
		return nil, err
	}
	var crds []*cluster.CRD
	for _, doc := range docs {
		if doc.Err != nil {
			return nil, doc.Err
		}
		if _, _, isCRD := source.Defines(doc.Object); !isCRD {
			continue
		}
		crd, err := engine.ParseCRD(doc.Object, &catalog.Context{Target: base, Catalog: known, Original: doc.Object, Job: catalog.Record})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", doc.Origin, err)
		}
		crds = append(crds, crd)
	}
	if len(crds) == 0 {
		return nil, fmt.Errorf("%s holds no CustomResourceDefinition", path)
	}
	return crds, nil
}
