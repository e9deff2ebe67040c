package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

const verifyTarget = 2

// timeVerify times skew verify of a backup, on the cluster that it was made of, beside
// kubectl listing the same objects.
func timeVerify(ctx context.Context, objects, runs int) error {
	skew, err1 := lab.Build(ctx, "cmd/skew")
	kubectl, err2 := lab.Kubectl(ctx, "1.34")
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	b, err := newBench(ctx, objects)
	if err != nil {
		return err
	}
	defer b.close()
	var kinds []string
	for _, model := range b.models {
		kinds = append(kinds, model.GetKind())
	}
	commands := [2][]string{
		{kubectl, "get", strings.Join(kinds, ","), "--namespace", source, "--show-managed-fields", "--cache-dir", b.dir + "/cache", "-o", "json"},
		{skew, "verify", b.dir, "-o", "json"},
	}
	var times [2][]time.Duration
	var report plan.Plan
	for range runs {
		for side, args := range commands {
			cmd := exec.CommandContext(ctx, args[0], append(args[1:], "--kubeconfig", b.source.Kubeconfig)...)
			cmd.Stderr = os.Stderr
			start := time.Now()
			out, err := cmd.Output()
			times[side] = append(times[side], time.Since(start))
			// The cluster has no controllers, so its Deployments are not ready.
			if side == 1 {
				err = json.Unmarshal(out, &report)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
		}
	}
	if report.Summary[judge.Same]+report.Summary[judge.NotReady] < objects {
		return fmt.Errorf("not all were found: %v", report.Summary)
	}
	ratio := median(times[1]).Seconds() / median(times[0]).Seconds()
	fmt.Printf("skew verify of %d objects: %s; kubectl get -o json: %s; ratio %.2f, target %d\n", objects, describe(times[1]), describe(times[0]), ratio, verifyTarget)
	if ratio > verifyTarget {
		return errors.New("the ratio is above its target")
	}
	return nil
}
