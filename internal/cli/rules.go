package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/report"
	"github.com/velero-skew/velero-skew/internal/rules"
	"github.com/velero-skew/velero-skew/internal/ruletest"
)

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List, show and test rule packs",
		Long: `A rule pack is a YAML file that says how an add-on's kinds convert. Some are shipped.
Your own come from --rules, or from ConfigMaps in the cluster, and win over those.`,
		Example: `  skew rules list
  skew rules test my-pack.yaml`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newRulesListCommand(), newRulesShowCommand(), newRulesTestCommand(), newRulesSchemaCommand())
	return cmd
}

func newRulesListCommand() *cobra.Command {
	var paths []string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the shipped packs and your own, with the rules that can be switched off or on",
		Example: `  skew rules list
  skew rules list --rules my-packs/`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			packs, err := addons.Format().Load(paths...)
			if err != nil {
				return err
			}
			set, err := rules.NewSet(addons.Shipped(addons.Format()), packs...)
			if err != nil {
				return err
			}
			return listPacks(cmd.OutOrStdout(), set.Members)
		},
	}
	cmd.Flags().StringArrayVar(&paths, "rules", nil, "a rule pack, or a folder of them (may be repeated)")
	return cmd
}

func listPacks(w io.Writer, members []rules.Member) error {
	var text strings.Builder
	for _, member := range members {
		pack := member.Pack()
		origin := pack.File
		if member.Shipped {
			origin = "shipped"
		}
		if member.Off != "" {
			origin += ", " + member.Off
		}
		fmt.Fprintf(&text, "%s (%s)\n", member.Name, report.Printable(origin))
		groups := slices.Clone(pack.Groups)
		if core := slices.Index(groups, ""); core >= 0 {
			groups[core] = `""`
		}
		for _, row := range [][2]string{
			{"about", pack.Description},
			{"groups", strings.Join(groups, ", ")},
			{"named rules", strings.Join(pack.RuleNames(false), ", ")},
			{"optional", strings.Join(pack.RuleNames(true), ", ")},
		} {
			if row[1] != "" {
				fmt.Fprintf(&text, "  %-12s %s\n", row[0]+":", report.Printable(row[1]))
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func newRulesShowCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "show NAME",
		Short:     "Print a shipped pack, to read or to start your own from",
		Example:   "  skew rules show traefik > traefik.yaml",
		Args:      cobra.ExactArgs(1),
		ValidArgs: addons.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(addons.Names(), args[0]) {
				return fmt.Errorf("no shipped pack is named %q%s", args[0], rules.Suggest(args[0], addons.Names()))
			}
			_, err := cmd.OutOrStdout().Write(addons.Text(args[0]))
			return err
		},
	}
}

func newRulesSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of rule packs, for editors",
		Example: "  skew rules schema > rulepack.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := addons.Format().JSONSchema()
			if err == nil {
				_, err = cmd.OutOrStdout().Write(text)
			}
			return err
		},
	}
}

func newRulesTestCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test [PACK...]",
		Short: "Check rule packs, and run the examples inside them",
		Long: `Check rule packs, and run their examples through the engine. A PACK is a file, a
folder, or a ConfigMap's manifest. With none, the shipped packs are tested.

The exit code is 1 if an example fails, and 2 if a pack has a mistake.`,
		Example: `  skew rules test my-pack.yaml
  skew rules test`,
		RunE: func(cmd *cobra.Command, args []string) error {
			format := addons.Format()
			packs, err := format.Load(args...)
			if err != nil {
				return err
			}
			known, err := addons.Catalog(config.Config{}, packs...)
			if err != nil {
				return err
			}
			if len(args) == 0 {
				for _, name := range addons.Names() {
					packs = append(packs, format.MustParse(name+".yaml", addons.Text(name)))
				}
			}
			text, failed := testPacks(known, packs)
			_, err = io.WriteString(cmd.OutOrStdout(), text)
			return cmp.Or(err, findingsIf(failed > 0))
		},
	}
}

func testPacks(known *catalog.Catalog, packs []*rules.Pack) (_ string, failed int) {
	var text strings.Builder
	total := 0
	for _, pack := range packs {
		if len(pack.Examples) == 0 {
			fmt.Fprintf(&text, "ok    %s has no mistake, and no examples\n", pack.Name)
		}
		for i := range pack.Examples {
			e := &pack.Examples[i]
			total++
			err := ruletest.Run(known, e)
			if err == nil {
				fmt.Fprintf(&text, "ok    %s: %s\n", pack.Name, report.Printable(e.Name))
				continue
			}
			failed++
			fmt.Fprintf(&text, "FAIL  %s: %s\n", pack.Name, report.Printable(e.Name+" ("+e.String()+")"))
			for line := range strings.SplitSeq(err.Error(), "\n") {
				fmt.Fprintf(&text, "      %s\n", report.Printable(line))
			}
		}
	}
	fmt.Fprintf(&text, "%s, %d failed\n", report.Count(total, "example"), failed)
	return text.String(), failed
}
