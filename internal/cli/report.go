package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/report"
)

// reportFlags choose the view of a plan or a verification.
type reportFlags struct {
	output  *choice
	details bool
	diffs   report.Diffs
}

func (f *reportFlags) bind(cmd *cobra.Command) {
	f.output = outputFlag(cmd, "markdown", "html")
	cmd.Flags().BoolVar(&f.details, "details", false, "give every object a row in the table, with all of its notes; in HTML, show the values of env")
}

// collect has a plan keep what the format shows of its objects. It is much faster without them.
func (f *reportFlags) collect(options *plan.Options) {
	if f.output.value == "html" {
		options.Each, options.SkipManagedFields = f.diffs.Add, true
		f.diffs.ShowEnv = f.details
	}
}

func (f *reportFlags) write(w io.Writer, made *plan.Plan) error {
	switch f.output.value {
	case "json":
		return report.JSON(w, made)
	case "markdown":
		return report.Markdown(w, made)
	case "html":
		return report.HTML(w, made, &f.diffs)
	default:
		return report.Table(w, made, tableOptions(w, f.details))
	}
}
