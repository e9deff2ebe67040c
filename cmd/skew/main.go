// Command skew tells what a Velero restore or an upgrade will do to every object.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/velero-skew/velero-skew/internal/cli"
)

// version is stamped by a release's build.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	code := cli.Run(ctx, cli.NewCommand(version))
	stop()
	os.Exit(code)
}
