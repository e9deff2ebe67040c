package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/source"
)

// plugin asks the running server, as `velero plugin get` does. An init container in
// the Deployment would not show that the server could start the plugin.
func (d Doctor) plugin(ctx context.Context) (Status, string) {
	status, err := d.Velero.Ask(ctx, "ServerStatusRequest", object.Map{})
	switch {
	case apierrors.IsNotFound(err):
		return Fail, fmt.Sprintf("Velero is not installed in the namespace %s; name another with --namespace", d.Velero.Namespace)
	case errors.Is(err, source.ErrNoAnswer):
		return Fail, fmt.Sprintf("no Velero server answered in the namespace %s within %s; check that it runs, or name another with --namespace", d.Velero.Namespace, d.Velero.Limit())
	case err != nil:
		return Unknown, fmt.Sprintf("cannot ask Velero for its plugins: %v", err)
	}
	server, hangs := "Velero", false
	if release := object.String(status, "serverVersion"); release != "" {
		server += " " + release
		parsed, err := version.ParseGeneric(release)
		if err == nil && parsed.Major() == 1 && parsed.Minor() < 14 {
			return Fail, server + " does not follow an action that changes an object's group or kind; upgrade it to 1.14 or later"
		}
		hangs = err == nil && parsed.Major() == 1 && parsed.Minor() == 14
	}
	if !object.Any(status["plugins"], func(plugin object.Map) bool { return plugin["name"] == config.Action }) {
		return Fail, fmt.Sprintf("%s has not loaded %s; add its image with velero plugin add", server, config.Action)
	}
	loaded := fmt.Sprintf("%s has loaded %s", server, config.Action)
	if hangs {
		return d.informerCache(ctx, loaded)
	}
	return OK, loaded
}

// informerCache checks the flag that Velero 1.14 needs.
func (d Doctor) informerCache(ctx context.Context, loaded string) (Status, string) {
	const flag, without = "--disable-informer-cache", "a restore hangs at the first object that changes its API group"
	args, err := d.serverArgs(ctx)
	switch {
	case err != nil:
		return Unknown, fmt.Sprintf("%s. Without %s %s, and its flags cannot be read: %v", loaded, flag, without, err)
	case slices.Contains(args, flag) || slices.Contains(args, flag+"=true"):
		return OK, loaded
	default:
		return Fail, fmt.Sprintf("%s, but %s; run the server with %s, or upgrade Velero", loaded, without, flag)
	}
}

// serverArgs returns the command lines of the containers in Velero's Deployment.
func (d Doctor) serverArgs(ctx context.Context) (args []string, _ error) {
	deployments := schema.GroupVersionResource{Group: "apps", Version: "v1", Resource: "deployments"}
	deployment, err := d.Velero.Client.Resource(deployments).Namespace(d.Velero.Namespace).Get(ctx, "velero", metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	for _, container := range object.Maps(object.Get(deployment.Object, "spec", "template", "spec", "containers")) {
		for _, arg := range slices.Concat(object.List(container, "command"), object.List(container, "args")) {
			args = append(args, strings.Fields(fmt.Sprint(arg))...)
		}
	}
	return args, nil
}
