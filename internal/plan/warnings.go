package plan

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
)

var (
	nonFunctional = regexp.MustCompile(`non-functional in v1\.(\d+)`)
	// The server's own remarks start with a field, or say what to use instead.
	remark = regexp.MustCompile(`^(spec|metadata|template|webhooks|subsets|endpoints)[.\[]|deprecated|instead`)
)

// oldestSource is the first minor that a backup can come from.
const oldestSource = 16

// rank makes a finding of a server's warning. Only what has stopped working since the
// source is an error, and only what admission has to say is a warning.
func rank(text string, sourceMinor, targetMinor int) finding.Finding {
	f := finding.Finding{Code: finding.ServerWarning, Severity: finding.Warning, Message: "the API server warns: " + text}
	if match := nonFunctional.FindStringSubmatch(text); match != nil {
		if since, _ := strconv.Atoi(match[1]); since > max(sourceMinor, oldestSource) && since <= targetMinor {
			f.Severity = finding.Error
			return f
		}
	} else if !remark.MatchString(text) {
		return f
	}
	f.Severity = finding.Note
	return f
}

// told reports whether the findings have, in better words, what a warning says of a field.
func told(findings finding.List, text string) bool {
	path, _, _ := strings.Cut(text, ": ")
	// Dropped fields show in the server's answer.
	return strings.HasPrefix(text, "unknown field ") || slices.ContainsFunc(findings, func(f finding.Finding) bool {
		return f.Severity != finding.Note && slices.Equal(f.Path, object.ParsePath(path))
	})
}
