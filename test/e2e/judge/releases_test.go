package judge

import (
	"bytes"
	"flag"
	"regexp"
	"testing"

	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/velero-skew/velero-skew/internal/diff"
	"github.com/velero-skew/velero-skew/internal/finding"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/testsupport/builtintest"
	"github.com/velero-skew/velero-skew/test/e2e/lab"
)

var everyMinor = flag.Bool("every-minor", false, "try the release changes on every server of the lab")

// Each example goes to each server, and not only to its own target, so that the servers
// also judge the release at which a change begins.
func TestServersDoWhatTheReleaseChangesSay(t *testing.T) {
	t.Parallel()
	minors := []string{"1.18", "1.21", "1.23", "1.24", "1.29", "1.32", "1.34", lab.Newest}
	if *everyMinor {
		minors = lab.Minors
	}
	for _, minor := range minors {
		t.Run(minor, func(t *testing.T) {
			// Other tests use the catalog of the newest.
			s := &server{newest.Cluster, newest.target, newCatalog()}
			if minor != s.Minor {
				s = startServer(t, minor)
			}
			for _, e := range builtintest.Changes(t) {
				// An example that its own source could not hold says nothing of a cluster like that.
				if s.serves(e.Object) && (e.Source != s.target.Minor() || e.Source == e.Target) {
					t.Run(e.Name, func(t *testing.T) { tryChange(t, s, e) })
				}
			}
		})
	}
}

func tryChange(t *testing.T, s *server, e builtintest.Change) {
	r := e.Decide(t, s.known, s.target, "off")
	verdict := builtintest.Verdict(r.Findings)
	stored, refusal := s.try(t, e.Object)
	if unknowable := e.Row == "C5" && verdict == "warning"; (refusal != nil) != (verdict == "rejected") && !unknowable {
		t.Errorf("the plan says %s (%v), and the server: %v", verdict, r.Findings, refusal)
	}
	if refusal == nil {
		for _, loss := range r.Findings.Lost() {
			if valueAt(stored, loss.Path.String()) != nil && diff.Equal(valueAt(stored, loss.Path.String()), valueAt(e.Object, loss.Path.String())) {
				t.Errorf("the server keeps %s", loss.Path.String())
			}
		}
		if e.Target == s.target.Minor() {
			wantHarm(t, s, e, stored, r.Findings)
		}
	}

	if r = e.Decide(t, s.known, s.target, ""); !r.Modified || r.Outcome == judge.Fail {
		return
	}
	stored, refusal = s.try(t, r.Object)
	if refusal != nil {
		t.Fatalf("the server refuses the repair: %v", refusal)
	}
	for _, d := range diff.Removed(object.Body(r.Object), object.Body(stored), nil) {
		if !r.Findings.Mentions(d.Path) {
			t.Errorf("the server drops %s from the repair", d.Path)
		}
	}
	if e.Row == "A1" && e.Target == s.target.Minor() && !confined(t, s, stored) {
		t.Error("a Pod of the repaired template has no seccomp profile")
	}
}

// wantHarm has the server show what it can of an object that it has taken.
func wantHarm(t *testing.T, s *server, e builtintest.Change, stored object.Map, findings finding.List) {
	switch {
	case e.Is == "template-rejected":
		made := podOf(stored)
		if claims := object.List(stored, "spec", "volumeClaimTemplates"); claims != nil {
			made, _ = claims[0].(object.Map)
			made["apiVersion"], made["kind"] = "v1", "PersistentVolumeClaim"
		}
		if _, err := s.try(t, made); err == nil {
			t.Errorf("the server takes the %s", made["kind"])
		}
	case e.Row == "A1" && e.Repair != nil && confined(t, s, stored):
		t.Error("the server still reads the annotation")
	case len(findings) > 0 && findings[0].Code == finding.RemovedVolumePlugin && e.Row != "A6" && stored["kind"] != "StorageClass":
		var warnings bytes.Buffer
		connection := rest.CopyConfig(s.Config)
		connection.WarningHandler = rest.NewWarningWriter(&warnings, rest.WarningWriterOptions{})
		warned := server{Cluster: &lab.Cluster{Dynamic: dynamic.NewForConfigOrDie(connection)}, target: s.target}
		_, err := warned.try(t, e.Object)
		if must(t, err); !regexp.MustCompile("non-functional|gitRepo: deprecated").Match(warnings.Bytes()) {
			t.Errorf("the server does not call the volume dead: %q", &warnings)
		}
	}
}

func podOf(workload object.Map) object.Map {
	pod := object.Copy(object.Child(workload, "spec", "template"))
	pod["apiVersion"], pod["kind"], object.Child(pod, "metadata")["name"] = "v1", "Pod", "example"
	return pod
}

// confined reports whether a Pod of a template has a seccomp profile for each of its annotations.
func confined(t *testing.T, s *server, workload object.Map) bool {
	pod, err := s.try(t, podOf(workload))
	must(t, err)
	return bytes.Count(encode(t, pod["spec"]), []byte("seccompProfile")) >= len(object.Child(pod, "metadata", "annotations"))
}

func valueAt(obj object.Map, text string) any {
	path := object.ParsePath(text)
	value, _ := path.Lookup(obj)
	return value
}
