package cluster

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/once"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// maxOpenAPI is well above the v2 document of a cluster with a thousand CRDs.
const maxOpenAPI = 1 << 30

// The time limits of one request, its retries included. An OpenAPI document and a page of a
// list get the longer one, since a server builds its document on the first request.
const quickLimit, defaultLimit = 10 * time.Second, 30 * time.Second

// client is the one connection to a cluster, and what is known of it that no restore can change.
type client struct {
	ctx context.Context
	// Client makes requests that the Live does not remember.
	Client    dynamic.Interface
	discovery *discovery.DiscoveryClient
	slow      rest.Interface
	metadata  metadata.Interface
	// unread has the requests that failed, and denied those that the user may not make.
	unread, denied source.Failures

	dryRun  atomic.Bool
	minor   func() (int, error)
	builtin once.Map[string, *validation.Document] // by path
	custom  SchemaCache
}

func newClient(ctx context.Context, config *rest.Config) (*client, error) {
	config = rest.CopyConfig(config)
	// Unless the caller sets a rate, the server's own fairness is the only one.
	config.QPS, config.Timeout = cmp.Or(config.QPS, -1), cmp.Or(config.Timeout, defaultLimit)
	config.WarningHandler, config.WarningHandlerWithContext = nil, warningsHandler{}
	config.Wrap(source.Retrying)
	slow, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("making a client for %s: %w", config.Host, err)
	}
	c, quick := &client{ctx: ctx}, *slow
	c.minor, quick.Timeout = sync.OnceValues(c.release), min(quickLimit, slow.Timeout)
	var errs [4]error
	c.discovery, errs[0] = discovery.NewDiscoveryClientForConfigAndClient(config, &quick)
	c.slow, errs[1] = rest.UnversionedRESTClientForConfigAndClient(dynamic.ConfigFor(config), slow)
	c.metadata, errs[2] = metadata.NewForConfigAndClient(config, slow)
	c.Client, errs[3] = dynamic.NewForConfigAndClient(config, slow)
	return c, cmp.Or(errs[:]...)
}

// Failed takes note of what could not be read, if err is an error, and returns err. Many callers
// can only go on without an answer, so whoever ends the run has to ask for Unread.
func (c *client) Failed(what string, err error) error {
	if apierrors.IsForbidden(err) {
		c.denied.Add(what, err)
	} else {
		c.unread.Add(what, err)
	}
	return err
}

// Unread returns an error notice if any request has failed, for another cause than a lack of rights.
func (c *client) Unread() finding.List {
	return c.unread.Notice(finding.RequestFailed, "Could not read %s (%v). The checks and repairs that depend on that were left out.")
}

// Denied returns a warning if the user's rights were lacking.
func (c *client) Denied() finding.List {
	return c.denied.Notice(finding.NotChecked, "Not allowed to read %s (%v).")
}

func (c *client) get(path ...string) *rest.Request {
	return c.discovery.RESTClient().Get().AbsPath(path...)
}

// fetch runs a request whose answer is one JSON object.
func (c *client) fetch(request *rest.Request) (object.Map, error) {
	result := request.SetHeader("Accept", "application/json").Do(c.ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	data, _ := result.Raw() // Its error is the one above.
	obj, err := (&object.Decoder{SkipManagedFields: true}).Decode(data)
	if err != nil {
		return nil, fmt.Errorf("reading the answer to %s: %w", request.URL().Path, err)
	}
	return obj, nil
}

// absent reports whether the server says that there is no such thing, or none for this user.
func absent(err error) bool { return apierrors.IsForbidden(err) || apierrors.IsNotFound(err) }

func timedOut(err error) bool { return utilnet.IsTimeout(err) || apierrors.IsTimeout(err) }

func (c *client) openAPI(path string) (*validation.Document, error) {
	body, err := c.slow.Get().AbsPath(path).SetHeader("Accept", "application/json").Stream(c.ctx)
	if err != nil {
		return nil, fmt.Errorf("getting %s: %w", path, err)
	}
	defer func() { _ = body.Close() }()
	doc, err := validation.ReadOpenAPI(io.LimitReader(body, maxOpenAPI))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	return doc, nil
}

// apiPath is where a group version is served, and where OpenAPI v3 describes it.
func apiPath(gv schema.GroupVersion) string {
	if gv.Group == "" {
		return "/api/" + gv.Version
	}
	return "/apis/" + gv.String()
}
