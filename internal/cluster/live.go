package cluster

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// Live is a running cluster. It asks for nothing until it is asked, and for each
// thing once. A failure is remembered too, and tried again after a while.
type Live struct {
	client *client
	dryRun atomic.Bool
	minor  cell[int]
	// builtin holds the schemas that no restore can change, and so outlives Refresh.
	builtin published
	custom  SchemaCache
	view    atomic.Pointer[view]
}

// view is all that Refresh forgets.
type view struct {
	client   *client
	groups   cell[*groupList]
	listings memo[string, *listing]
	crds     memo[schema.GroupResource, *CRD]
	settled  memo[schema.GroupResource, Resource]
	usable   memo[schema.GroupVersionResource, struct{}]
	services memo[string, struct{}]
	schemas  memo[schema.GroupVersionKind, *validation.Schema]
	names    memo[schema.GroupResource, map[string]bool]
	objects  memo[schema.GroupResource, []object.Map]
	added    published

	crdTimeout shrinkingTimeout
}

// NewLive makes no request. A shorter Timeout in the config replaces the time limits.
func NewLive(config *rest.Config) (*Live, error) {
	c, err := newClient(config)
	if err != nil {
		return nil, err
	}
	l := &Live{client: c}
	l.Refresh()
	return l, nil
}

// Refresh forgets all that creating a CRD or an APIService can change.
func (l *Live) Refresh() {
	l.view.Store(&view{client: l.client, crds: memo[schema.GroupResource, *CRD]{limit: keptCRDs}})
}

// keptCRDs keeps memory from growing with the kinds that are done.
const keptCRDs = 200

// Reach returns an error if the cluster's list of groups cannot be had.
func (l *Live) Reach() error {
	_, err := l.view.Load().groupList()
	return err
}

// Minor implements Target. For a server that emulates an older release, it is that one.
func (l *Live) Minor() int {
	minor, _ := l.minor.get(func() (int, error) { // The interface has 0 for a failure.
		info, err := l.client.discovery.ServerVersion()
		if err != nil {
			return 0, refusal(err)
		}
		if minor, err := strconv.Atoi(strings.TrimSuffix(info.EmulationMinor, "+")); err == nil {
			return minor, nil
		}
		if minor, err := ParseMinor(info.Major + "." + strings.TrimSuffix(info.Minor, "+")); err == nil {
			return minor, nil
		}
		minor, err := ParseMinor(info.GitVersion)
		if err != nil {
			return 0, permanent(err)
		}
		return minor, nil
	})
	return minor
}

// Resources implements Target.
func (l *Live) Resources() []Resource { return l.view.Load().everything(0).resources }

func (l *Live) failures() (map[string]error, error) { return l.view.Load().everything(0).failures() }

// Resource implements Target. Discovery lags behind a CRD that was just created or
// changed, so an established CRD has the last word.
func (l *Live) Resource(gr schema.GroupResource) (Resource, error) {
	v := l.view.Load()
	group, err := v.group(gr.Group)
	// A listed version that is not found is such a lag. Any other failure may be an
	// APIService that is down, which also hides a CRD of the same name.
	if err != nil && !apierrors.IsNotFound(err) {
		return Resource{}, err
	}
	var listed Resource
	if err == nil {
		listed, _ = group.Resource(gr) // A group that answered has no failures.
	}
	crd, _ := v.crd(gr) // Where the CRD cannot be read, discovery stands.
	if crd == nil || !crd.established() {
		return listed, err
	}
	return v.settled.get(gr, func() (Resource, error) {
		defined := crd.Resource()
		if slices.Equal(slices.Sorted(slices.Values(listed.Versions)), slices.Sorted(slices.Values(defined.Versions))) {
			return listed, nil
		}
		return defined, nil
	})
}

// Kind implements Target.
func (l *Live) Kind(gk schema.GroupKind) (Resource, error) {
	v := l.view.Load()
	group, err := v.group(gk.Group)
	if err != nil && !apierrors.IsNotFound(err) {
		return Resource{}, err
	}
	if err == nil {
		if listed, _ := group.Kind(gk); listed.Served() {
			return l.Resource(listed.GroupResource())
		}
	}
	if validation.BuiltinGroup(gk.Group) {
		return Resource{}, err
	}
	// A CRD can only be fetched by its plural, which nearly always follows from the kind.
	singular := strings.ToLower(gk.Kind)
	for _, plural := range []string{object.GuessResource(gk).Resource, singular + "s", singular} {
		if r, _ := l.Resource(schema.GroupResource{Group: gk.Group, Resource: plural}); r.Kind == gk.Kind {
			return r, nil
		}
	}
	return Resource{}, err
}

// CRD implements Target.
func (l *Live) CRD(gr schema.GroupResource) (*CRD, error) { return l.view.Load().crd(gr) }

func (v *view) crd(gr schema.GroupResource) (*CRD, error) {
	if validation.BuiltinGroup(gr.Group) {
		return nil, nil
	}
	return v.crds.get(gr, func() (*CRD, error) {
		// Names come from backups, and must not lead to another path on the server.
		if len(rest.IsValidPathSegmentName(gr.String())) > 0 {
			return nil, nil
		}
		var obj object.Map
		err := v.crdTimeout.call(v.client.limits.call, func(limit time.Duration) (err error) {
			obj, err = fetch(v.client.get("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", gr.String()).Timeout(limit))
			return err
		})
		if apierrors.IsNotFound(err) {
			return nil, nil
		}
		if err != nil {
			return nil, fmt.Errorf("getting CRD %s: %w", gr, err)
		}
		return ParseCRD(obj)
	})
}
