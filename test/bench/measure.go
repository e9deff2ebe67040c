package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// command is a program to measure. Its output goes to the null device.
type command struct {
	args []string
	// findings is set where the exit code 1 is no failure.
	findings bool
}

// figure is the median time of some runs, by the clock and on the processors, and the largest memory of any.
type figure struct {
	seconds, processor, mib float64
}

func (f figure) String() string { return fmt.Sprintf("%.2f s, %.0f MiB", f.seconds, f.mib) }

// measure runs the commands in turn, round after round, so that a slow spell of the
// machine falls on all alike.
func measure(rounds int, commands ...command) ([]figure, error) {
	times, processor := make([][]float64, len(commands)), make([][]float64, len(commands))
	figures := make([]figure, len(commands))
	for range rounds {
		for i, c := range commands {
			one, err := c.run()
			if err != nil {
				return nil, err
			}
			times[i], figures[i].mib = append(times[i], one.seconds), max(figures[i].mib, one.mib)
			processor[i] = append(processor[i], one.processor)
		}
	}
	for i := range figures {
		slices.Sort(times[i])
		slices.Sort(processor[i])
		figures[i].seconds, figures[i].processor = times[i][rounds/2], processor[i][rounds/2]
	}
	return figures, nil
}

func (c command) run() (figure, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return figure{}, err
	}
	// A child's own rusage starts at this process's size, so watch its peak instead.
	done, peak := make(chan struct{}), make(chan float64)
	go func() {
		var mib float64
		for tick := time.Tick(10 * time.Millisecond); ; {
			select {
			case <-tick:
				mib = max(mib, peakMiB(cmd.Process.Pid))
			case <-done:
				peak <- mib
				return
			}
		}
	}()
	err := cmd.Wait()
	elapsed := time.Since(start)
	close(done)
	result := figure{elapsed.Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), <-peak}
	var exit *exec.ExitError
	if err != nil && (!c.findings || !errors.As(err, &exit) || exit.ExitCode() != 1) {
		return figure{}, fmt.Errorf("%q: %w: %.500s", c.args, err, &stderr)
	}
	return result, nil
}

var highWater = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMiB is the most that a running process has had resident, or 0 without /proc.
func peakMiB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := highWater.FindSubmatch(status)
	if match == nil {
		return 0
	}
	kib, _ := strconv.ParseFloat(string(match[1]), 64)
	return kib / 1024
}
