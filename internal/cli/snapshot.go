package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/export"
)

func newSnapshotCommand() *cobra.Command {
	var conn connection
	var path string
	cmd := &cobra.Command{
		Use:   "snapshot",
		Short: "Save what a cluster serves, to plan against it without access",
		Long: `Save a cluster's resources, versions and schemas to a file for skew plan --target.
The file holds CRDs, and of other objects only what a plan looks at. It holds nothing of Secrets.`,
		Example: `  skew snapshot --context production --out production.json
  skew plan shop.tar.gz --target production.json`,
		Args: cobra.NoArgs,
	}
	conn.bind(cmd)
	cmd.Flags().StringVar(&path, "out", "-", "file to write, or - for standard output")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := conn.open(cmd.Context())
		if err != nil {
			return err
		}
		snapshot, err := cluster.Capture(s.Live)
		if err != nil {
			return fmt.Errorf("reading what %s serves: %w", s.name, err)
		}
		if err := saveSnapshot(cmd, snapshot, path, conn.kubeconfig); err != nil {
			return err
		}
		failed, err := cluster.FailedGroups(snapshot)
		notes := lines{to: cmd.ErrOrStderr()}
		for _, denied := range s.Denied() {
			notes.printf("%s The snapshot records that.", denied.Message)
		}
		for _, group := range slices.Sorted(maps.Keys(failed)) {
			notes.printf("The snapshot does not know the group %s, so its objects will be unknown in a plan: %v", group, failed[group])
		}
		return err
	}
	return cmd
}

func saveSnapshot(cmd *cobra.Command, snapshot *cluster.Snapshot, path, kubeconfig string) error {
	if path == "-" {
		return snapshot.Write(cmd.OutOrStdout())
	}
	out, err := export.NewOutput(path, false, existing(kubeconfig))
	if err != nil {
		return err
	}
	defer out.Close()
	w, err := out.Create("")
	if err != nil {
		return err
	}
	if err := snapshot.Write(w); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return out.Commit()
}
