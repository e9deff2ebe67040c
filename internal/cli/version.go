package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/velero-skew/velero-skew/internal/validation/embedded"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print skew's version, and the Kubernetes releases that it knows",
		Example: "  skew version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "skew %s\nKubernetes 1.%d to 1.%d\n", cmd.Root().Version, embedded.OldestMinor, embedded.NewestMinor)
			return err
		},
	}
}
