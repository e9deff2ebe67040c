// Command bench grows backups from real ones, and measures the CLI and the plugin
// beside their baselines. It runs from the repository's root, on Linux, and exits
// with 1 if a figure misses its goal.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/test/harness"
)

type bench struct {
	dir, skew, plugin string
	rounds            int
	// size is the smaller N of the shapes that match.
	size   int
	shapes *regexp.Regexp
	missed int
}

func main() {
	b := &bench{shapes: regexp.MustCompile("")}
	flag.StringVar(&b.dir, "dir", "", "keep the generated backups in this folder, and use those that are there")
	flag.IntVar(&b.rounds, "rounds", 5, "runs of each command")
	only := flag.String("only", "plan,checks,peer,scale,plugin,kinds,secrets,routes,outputs,growth", "the benchmarks to run")
	flag.IntVar(&b.size, "size", 500, "the smaller N of each shape in growth")
	flag.TextVar(b.shapes, "shapes", regexp.MustCompile(""), "a `pattern` for the names of the shapes in growth")
	flag.Parse()
	if err := b.run(strings.Split(*only, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(names []string) (err error) {
	if b.dir == "" {
		if b.dir, err = os.MkdirTemp("", "skew-bench"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(b.dir) }()
	}
	if b.skew, err = harness.Build(b.dir, "skew"); err != nil {
		return err
	}
	if slices.Contains(names, "plugin") || slices.Contains(names, "kinds") {
		if b.plugin, err = harness.Build(b.dir, "velero-skew"); err != nil {
			return err
		}
	}
	fmt.Printf("%s/%s, %d cores, %s; medians of %d interleaved runs\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.rounds)
	all := map[string]func() error{
		"plan": b.plan, "checks": b.checks, "peer": b.peer, "scale": b.scale, "plugin": b.pluginMemory,
		"kinds": b.kinds, "secrets": b.secrets, "routes": b.routes, "outputs": b.outputs, "growth": b.growth,
	}
	for _, name := range names {
		if all[name] == nil {
			return fmt.Errorf("there is no benchmark %q", name)
		}
		if err := all[name](); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if b.missed > 0 {
		return errors.New("a figure missed its goal")
	}
	return nil
}

func (b *bench) atMost(what string, value, limit float64) {
	b.goal(what, value, value <= limit, fmt.Sprint("at most ", limit))
}

func (b *bench) goal(what string, value float64, met bool, goal string) {
	verdict := "ok"
	if !met || value == 0 {
		verdict = "MISSED"
		b.missed++
	}
	fmt.Printf("  %-34s %7.2f   %-14s %s\n", what, value, goal, verdict)
}
