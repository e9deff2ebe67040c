package judge

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/object"
)

// statedReason excuses the differences in some kinds that match a pattern.
type statedReason struct {
	kinds   []string
	pattern *regexp.Regexp
	// only, if set, must match the object that was converted.
	only *regexp.Regexp
	text string
	uses int
}

func statedReasons() []*statedReason {
	reason := func(kind, pattern, text string) *statedReason {
		return &statedReason{kinds: strings.Split(kind, "|"), pattern: regexp.MustCompile(pattern), text: text}
	}
	const hpa = "HorizontalPodAutoscaler"
	return []*statedReason{
		reason("Deployment|DaemonSet|ReplicaSet|StatefulSet", `^the manifest: metadata.labels.\w+: ours <".*">, the server's <>`,
			"The oldest versions give an object without labels those of its pods, and cannot be told not to."),
		reason("Deployment", `spec.rollbackTo(.revision)?: ours <0?>, the server's <({})?>`,
			"The server leaves out a revision of zero."),
		reason("StatefulSet", `^the manifest: .*rollingUpdate.partition: ours <>, the server's <0>`,
			"No partition is the same as a partition of zero."),
		{kinds: []string{"StatefulSet"}, pattern: regexp.MustCompile(`^the manifest: .*rollingUpdate.partition: ours <\d+>, the server's <0>`),
			only: regexp.MustCompile(`"updateStrategy":\{"rollingUpdate":\{"partition":\d+\}\}`),
			text: "Where the strategy has no type, the server's default overwrites the partition. We keep it."},
		reason("Ingress", `^the stored object: .*servicePort: ours <>, the server's <0>`,
			"The server writes a port of zero beside a backend that is a resource."),
		reason("EndpointSlice", `deprecatedTopology.*: ours <>`,
			"v1 shows what is left of the topology, and ignores it in a new object. We note it as lost."),
		reason("EndpointSlice", `^the manifest: .*\.topology.*: ours <".*">, the server's <>`,
			"The server ignored the manifest's deprecatedTopology. We carry it to v1beta1, which has a place for it."),
		reason("EndpointSlice", `nodeName: ours <"node-a">, the server's <>`,
			"The server leaves the host name in the topology. We move it, as the deprecation guide says."),
		reason("PriorityLevelConfiguration", `assuredConcurrencyShares: ours <1>, the server's <0>`,
			"Zero shares would become 30 in a new object. We give the least, and note the loss."),
		reason("RoleBinding", `^error: .* the user \* is every user`,
			"The server's conversion would grant the role to everyone."),
		reason("ResourceSlice", `^refused by 1.37: .*must specify one of: .int.`,
			"An attribute that is a list is behind a gate that is off. The slice's driver publishes it again."),
		reason("ResourceSlice", `^refused by 1.37: .*only one of .sharedCounters. or .devices.`,
			"Counters were alpha while they could share a slice with devices. The slice's driver publishes it again."),
		reason(hpa, `^error: .*its JSON is cut off`,
			"The server ignores a broken annotation, and with it the metrics. We refuse it."),
		{kinds: []string{hpa}, pattern: regexp.MustCompile(`targetCPUUtilizationPercentage: ours <.+>`), only: regexp.MustCompile(`"cpu".*"cpu"`),
			text: "Of several CPU metrics the server keeps the first, or none. We keep the lowest utilization, which decides."},
		reason(hpa, `object.averageValue: ours <>, the server's <.+>`,
			"Where the type is Value the average is unused. The server keeps it, and so puts it in force."),
		reason(hpa, `object.target(Value|.value): ours <.*>, the server's <"?0"?>`,
			"The server writes a zero beside an average, which it refuses in a new object."),
		reason(hpa, `containerResource.container: (ours <.+>, the server's <>|Required value)`,
			"The server's own conversions to and from v2beta1 lose the container's name."),
	}
}

func (tr *trial) requireReason(t *testing.T, obj object.Map, to schema.GroupVersionKind, difference string) {
	t.Helper()
	for _, reason := range tr.reasons {
		if slices.Contains(reason.kinds, to.Kind) && reason.pattern.MatchString(difference) && (reason.only == nil || reason.only.Match(encode(t, obj))) {
			reason.uses++
			return
		}
	}
	t.Errorf("as %s: %s\nfrom %s", to.GroupVersion(), difference, encode(t, obj))
}

func (tr *trial) compare(t *testing.T, what string, from, ours, theirs object.Map) {
	t.Helper()
	a, b := leaves(ours), leaves(theirs)
	paths := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		// A server fills in the present time, and the two requests may lie in different seconds.
		now := strings.HasSuffix(path, ".timeAdded") && a[path] != "" && leaves(from)[path] == ""
		if a[path] != b[path] && !now {
			tr.requireReason(t, from, object.GVK(theirs), fmt.Sprintf("%s: %s: ours <%s>, the server's <%s>", what, path, a[path], b[path]))
		}
	}
}

// leaves maps each path in an object to its value. It leaves out what Velero strips,
// and the nulls and empty strings with which Go spells what is not set.
func leaves(obj object.Map) map[string]string {
	obj = asVeleroHandsIt(obj)
	delete(object.Child(obj, "metadata"), "managedFields")
	out := map[string]string{}
	var walk func(value any, path object.Path)
	walk = func(value any, path object.Path) {
		before := len(out)
		switch v := value.(type) {
		case nil:
		case object.Map:
			for key, child := range v {
				walk(child, path.Key(key))
			}
			if len(out) == before {
				out[path.String()] = "{}"
			}
		case []any:
			for i, item := range v {
				walk(item, path.Index(i))
			}
		case string:
			// An autoscaler's annotations hold JSON, whose keys have no order.
			if inner, err := object.Decode([]byte(`{"":` + v + `}`)); err == nil && strings.Contains(path.String(), "autoscaling.alpha") {
				walk(inner[""], path)
			} else if v != "" || strings.HasPrefix(path.String(), "metadata") {
				out[path.String()] = fmt.Sprintf("%q", v)
			}
		default:
			out[path.String()] = fmt.Sprint(v)
		}
	}
	walk(obj, nil)
	return out
}
