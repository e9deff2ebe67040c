package judge

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
)

// The server must take each example after its fixes, and must have needed them.
func TestFixesAreNeededAndEnough(t *testing.T) {
	t.Parallel()
	examples := builtintest.Examples(t, builtintest.Folders(t)...)
	for target, start := range map[string]func(*testing.T) *server{
		"1.17": func(t *testing.T) *server { return startServer(t, "1.17") },
		"1.24": func(t *testing.T) *server { return startServer(t, "1.24") },
		"1.29": func(t *testing.T) *server { return startServer(t, "1.29") },
		"1.34": func(t *testing.T) *server { return startServer(t, "1.34") },
		// What 1.36 began to refuse, later releases refuse too.
		"1.36": func(*testing.T) *server { return newest },
	} {
		t.Run(target, func(t *testing.T) {
			s := start(t)
			for _, example := range slices.DeleteFunc(slices.Clone(examples), func(e builtintest.Example) bool { return e.Target != target }) {
				t.Run(example.Name, func(t *testing.T) { tryExample(t, s, example) })
			}
		})
	}
}

func tryExample(t *testing.T, s *server, example builtintest.Example) {
	c := example.Context(t, s.known)
	unfixed, err := builtintest.Convert(example.Object, example.To, c)
	if err != nil || !s.serves(unfixed) || example.SourceMinor == s.target.Minor() {
		t.Skip("the example does not reach a server, or is left to Velero")
	}
	fixed, err := builtintest.Fix(unfixed, c)
	if err == nil {
		if _, refusal := s.try(t, fixed); refusal != nil {
			t.Errorf("the server refuses the result: %v", refusal)
		}
	}
	if !cmp.Equal(fixed, unfixed) {
		if _, refusal := s.try(t, unfixed); (refusal == nil) != example.ServerTakesUnfixed {
			t.Errorf("serverTakesUnfixed is %t, and without the fix the server says: %v", example.ServerTakesUnfixed, refusal)
		}
	}
}
