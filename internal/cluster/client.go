package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// maxOpenAPI is well above the v2 document of a cluster with a thousand CRDs.
const maxOpenAPI = 1 << 30

// limits are the time limits of one call, client-go's own retries included.
type limits struct {
	call time.Duration
	// openAPI is longer, because a server builds its document on the first request.
	// It also limits a page of a list.
	openAPI time.Duration
}

// shrinkingTimeout cuts a time limit to a fifth for as long as requests of one sort time
// out, so that each further kind does not wait out the whole limit in its turn.
type shrinkingTimeout struct{ stalled atomic.Bool }

func (p *shrinkingTimeout) call(limit time.Duration, request func(limit time.Duration) error) error {
	if p.stalled.Load() {
		limit /= 5
	}
	err := request(limit)
	p.stalled.Store(timedOut(err))
	return err
}

func timedOut(err error) bool {
	var timeout interface{ Timeout() bool }
	return errors.As(err, &timeout) && timeout.Timeout()
}

// client makes the requests of a Live.
type client struct {
	discovery *discovery.DiscoveryClient
	slow      rest.Interface
	metadata  metadata.Interface
	dynamic   dynamic.Interface
	limits    limits
}

func newClient(config *rest.Config) (*client, error) {
	l := limits{call: 10 * time.Second, openAPI: 30 * time.Second}
	if config.Timeout > 0 {
		l = limits{call: min(l.call, config.Timeout), openAPI: min(l.openAPI, config.Timeout)}
	}
	config = rest.CopyConfig(config)
	// The requests are few, and each answer is remembered, so none needs to queue.
	config.QPS, config.RateLimiter = -1, nil
	config.WarningHandler, config.WarningHandlerWithContext = nil, rest.NoWarnings{}
	c := &client{limits: l}
	var slow *discovery.DiscoveryClient
	var errs [4]error
	config.Timeout = l.call
	c.discovery, errs[0] = discovery.NewDiscoveryClientForConfig(config)
	config.Timeout = l.openAPI
	slow, errs[1] = discovery.NewDiscoveryClientForConfig(config)
	c.metadata, errs[2] = metadata.NewForConfig(config)
	c.dynamic, errs[3] = dynamic.NewForConfig(config)
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, fmt.Errorf("making a client for %s: %w", config.Host, err)
	}
	c.slow = slow.RESTClient()
	return c, nil
}

func (c *client) get(path ...string) *rest.Request {
	return c.discovery.RESTClient().Get().AbsPath(path...)
}

// fetch runs a request whose answer is one JSON object.
func fetch(request *rest.Request) (object.Map, error) {
	result := request.SetHeader("Accept", "application/json").Do(context.Background())
	if err := result.Error(); err != nil {
		return nil, refusal(err)
	}
	data, _ := result.Raw() // Its error is the one above.
	obj, err := (&object.Decoder{SkipManagedFields: true}).Decode(data)
	if err != nil {
		return nil, fmt.Errorf("reading the answer to %s: %w", request.URL().Path, err)
	}
	return obj, nil
}

// refusal marks the answers that stay the same for the length of a restore.
func refusal(err error) error {
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return permanent(err)
	}
	return err
}

func (c *client) openAPI(path string, limit time.Duration) (*validation.Document, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	body, err := c.slow.Get().AbsPath(path).SetHeader("Accept", "application/json").Stream(ctx)
	if err != nil {
		return nil, fmt.Errorf("getting %s: %w", path, refusal(err))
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
