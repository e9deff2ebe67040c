package cluster

import (
	"context"
	"fmt"
	"io"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/object"
)

// limits are the time limits of one call, client-go's own retries included.
type limits struct {
	call time.Duration
	// openAPI is longer, because a server builds its document on the first request.
	openAPI time.Duration
}

// client makes the requests of a Live.
type client struct {
	discovery *discovery.DiscoveryClient
	slow      rest.Interface
}

func newClient(config *rest.Config, l limits) (*client, error) {
	config = rest.CopyConfig(config)
	// The requests are few, and each answer is remembered, so none needs to queue.
	config.QPS, config.RateLimiter = -1, nil
	config.WarningHandler, config.WarningHandlerWithContext = nil, rest.NoWarnings{}
	config.Timeout = l.call
	quick, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("making a client for %s: %w", config.Host, err)
	}
	config.Timeout = l.openAPI
	slow, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("making a client for %s: %w", config.Host, err)
	}
	return &client{discovery: quick, slow: slow.RESTClient()}, nil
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
		return lasting(err)
	}
	return err
}

func (c *client) openAPI(path string, limit time.Duration) (*document, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	body, err := c.slow.Get().AbsPath(path).SetHeader("Accept", "application/json").Stream(ctx)
	if err != nil {
		return nil, fmt.Errorf("getting %s: %w", path, refusal(err))
	}
	defer func() { _ = body.Close() }()
	doc, err := readOpenAPI(io.LimitReader(body, maxOpenAPI))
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
