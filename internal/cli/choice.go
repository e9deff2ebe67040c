package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value string
	words []string
}

// bind adds the flag, with completion. Its default is the value that it has.
func (c *choice) bind(cmd *cobra.Command, name, shorthand, usage string, words ...string) {
	c.words = words
	cmd.Flags().VarP(c, name, shorthand, usage+": "+strings.Join(words, ", "))
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func (c *choice) String() string { return c.value }

func (*choice) Type() string { return "string" }

func (c *choice) Set(word string) error {
	word = strings.ToLower(word)
	if word == "md" {
		word = "markdown"
	}
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("choose one of %s", strings.Join(c.words, ", "))
	}
	c.value = word
	return nil
}

func outputFlag(cmd *cobra.Command, more ...string) *choice {
	output := &choice{value: "table"}
	output.bind(cmd, "output", "o", "format of the report", append([]string{"table", "json"}, more...)...)
	return output
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
