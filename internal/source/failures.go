package source

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/velero-skew/velero-skew/internal/finding"
)

// Failures remembers what could not be read. What it tells does not depend on the order of
// calls. The zero value is ready, and safe for concurrent use.
type Failures struct {
	mu     sync.Mutex
	causes map[string]error
}

// Add takes note of a failure, if err is one.
func (f *Failures) Add(what string, err error) {
	if err == nil {
		return
	}
	err = Plain(err)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.causes == nil {
		f.causes = map[string]error{}
	}
	if other := f.causes[what]; other == nil || compareCauses(err, other) < 0 {
		f.causes[what] = err
	}
}

// Notice returns none, or one whose format is given what failed, and one cause. It is an error,
// unless the user's rights are all that is lacking.
func (f *Failures) Notice(code finding.Code, format string) finding.List {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.causes) == 0 {
		return nil
	}
	cause, severity := slices.MinFunc(slices.Collect(maps.Values(f.causes)), compareCauses), finding.Error
	if apierrors.IsForbidden(cause) {
		severity = finding.Warning
	}
	return finding.List{finding.Notice(code, severity, format, strings.Join(slices.Sorted(maps.Keys(f.causes)), ", "), cause)}
}

// compareCauses puts a lack of rights last, as "true" comes after "false".
func compareCauses(a, b error) int {
	return strings.Compare(fmt.Sprint(apierrors.IsForbidden(a), a), fmt.Sprint(apierrors.IsForbidden(b), b))
}

// Plain leaves out a request's URL, which may have a page token or a signature in it.
func Plain(err error) error {
	withURL, ok := errors.AsType[*url.Error](err)
	switch {
	case !ok:
		return err
	case withURL.Timeout():
		return os.ErrDeadlineExceeded
	default:
		return withURL.Err
	}
}
