package judge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/internal/velero"
)

// expecting is an example, with the error that its expected.yaml has, or "".
type expecting struct {
	builtintest.Example
	failure string
}

func examplesByTarget(t *testing.T) map[string][]expecting {
	all := map[string][]expecting{}
	for _, folder := range builtintest.Folders(t) {
		text, err := os.ReadFile(filepath.Join(folder, "expected.yaml"))
		must(t, err)
		results := strings.Split(string(text), "\n---\n")
		for i, example := range builtintest.Examples(t, folder) {
			all[example.Target] = append(all[example.Target], expecting{example, object.String(builtintest.Parse(t, results[i]), "error")})
		}
	}
	return all
}

// unserved names, by their target, the examples that go to a version that it has removed or switched off.
func unserved() map[string][]string {
	return map[string][]string{
		"1.17": {"a partition without a type of strategy is kept"},
		"1.34": {
			"a DaemonSet goes on rolling", "a StatefulSet goes on rolling", "going back writes out the defaults of v1",
			"going back loses a request policy", "going back a migration gets one",
		},
		"1.36": {"one strategy is kept"},
	}
}

// The server must take each example after its fixes, and must have needed them.
func TestFixesAreNeededAndEnough(t *testing.T) {
	t.Parallel()
	for target, examples := range examplesByTarget(t) {
		t.Run(target, func(t *testing.T) {
			// What 1.36 began to refuse, later releases refuse too.
			s := newest
			if target < "1.36" {
				s = startServer(t, target)
			}
			for _, example := range examples {
				t.Run(example.Name, func(t *testing.T) { tryExample(t, s, example) })
			}
		})
	}
}

func tryExample(t *testing.T, s *server, example expecting) {
	c := example.Context(t, s.known)
	unfixed, err := builtintest.Convert(example.Object, example.To, c)
	if err != nil {
		if err.Error() != example.failure {
			t.Errorf("the conversion fails with %q, and was to with %q", err, example.failure)
		}
		return
	}
	served := s.serves(unfixed)
	if served == slices.Contains(unserved()[example.Target], example.Name) {
		t.Fatalf("the server serves %s: %t, and the list of unserved examples says otherwise", object.GVK(unfixed), served)
	}
	if !served {
		return
	}
	fixed, err := builtintest.Fix(unfixed, c)
	if (err != nil) != (example.failure != "") {
		t.Errorf("the fixes return %v, and were to return %q", err, example.failure)
	}
	if err == nil {
		sent := object.Copy(fixed)
		// Between like clusters a repair may be left to Velero's own actions.
		if example.SourceMinor == s.target.Minor() {
			velero.Prepare(sent)
		}
		if _, refusal := s.try(t, sent); refusal != nil {
			t.Errorf("the server refuses the result: %v", refusal)
		}
	}
	if !cmp.Equal(fixed, unfixed) {
		if _, refusal := s.try(t, unfixed); (refusal == nil) != example.ServerTakesUnfixed {
			t.Errorf("serverTakesUnfixed is %t, and without the fix the server says: %v", example.ServerTakesUnfixed, refusal)
		}
	}
}
