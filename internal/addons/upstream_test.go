package addons_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"sigs.k8s.io/yaml"

	"github.com/velero-skew/velero-skew/internal/addons"
	"github.com/velero-skew/velero-skew/internal/cluster"
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/judge"
	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/object/pattern"
	"github.com/velero-skew/velero-skew/internal/plan"
	"github.com/velero-skew/velero-skew/internal/source"
	"github.com/velero-skew/velero-skew/internal/testsupport/sharedtest"
)

// convertFile returns what a file of manifests becomes, and why any of it fails.
func convertFile(t *testing.T, file string, target cluster.Target, values config.Values) (arrive []object.Map, failures string) {
	t.Helper()
	in, err := source.Open(sharedtest.Path(t, "ecosystems", file), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = in.Close() }()
	catalog, err := addons.Catalog(config.Config{})
	if err != nil {
		t.Fatal(err)
	}
	_, err = plan.Run(t.Context(), in, plan.Options{Config: config.Config{Values: values}, Catalog: catalog, Target: target, Each: plan.InOrder(func(r plan.Result) error {
		if r.Outcome == judge.Fail {
			failures += r.Findings.Reason()
		} else {
			arrive = append(arrive, object.Copy(r.After))
		}
		return nil
	})})
	if err != nil {
		t.Fatal(err)
	}
	return arrive, failures
}

// specs returns what each object holds besides metadata and status, without some fields.
func specs(objects []object.Map, without ...string) map[string]object.Map {
	all := map[string]object.Map{}
	for _, obj := range objects {
		for _, text := range without {
			for _, path := range slices.Backward(pattern.MustParse(text).Find(obj, nil)) {
				pattern.Delete(obj, path)
			}
		}
		all[object.GVK(obj).String()+" "+object.Name(obj)] = object.Body(obj)
	}
	return all
}

func TestStrimziAgreesWithItsConversionTool(t *testing.T) {
	t.Parallel()
	const folder = "strimzi/v1-api-conversion/"
	target := withRelease(t, "strimzi/1.2.0")
	inputs, _ := filepath.Glob(sharedtest.Path(t, "ecosystems", folder) + "/*.yaml")
	if len(inputs) == 0 {
		t.Fatal("no inputs")
	}
	// The tool leaves out what equals a default of its Java types.
	isDefault := cmpopts.IgnoreMapEntries(func(key string, value any) bool {
		return key == "deleteClaim" && value == false || key == "patternType" && value == "literal" || key == "host" && value == "*" || key == "type" && value == "allow"
	})
	for _, input := range inputs {
		name := strings.TrimSuffix(filepath.Base(input), ".yaml")
		got, failures := convertFile(t, folder+name+".yaml", target, nil)
		if _, err := os.Stat(strings.TrimSuffix(input, "yaml") + "out"); (err != nil) != (failures != "") {
			t.Errorf("%s: the tool refuses it: %t, and we say %q", name, err != nil, failures)
		}
		if failures != "" {
			continue
		}
		// The next test compares the bridge's ConfigMap.
		if diff := cmp.Diff(specs(read(t, folder+name+".out"), "data"), specs(got, "data"), isDefault); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestABridgesMetricsKeepTheNamesThatStrimziGivesThem(t *testing.T) {
	t.Parallel()
	const stem = "strimzi/v1-api-conversion/bridge-metrics"
	ours, _ := convertFile(t, stem+".yaml", withRelease(t, "strimzi/1.2.0"), nil)
	export := func(configMap object.Map, bean string) (metric []string) {
		var settings struct {
			Rules []struct {
				Pattern, Name, Type string
				Labels              map[string]string
			}
		}
		if err := yaml.Unmarshal([]byte(object.String(configMap, "data", object.Name(configMap)+".yaml")), &settings); err != nil {
			t.Fatal(err)
		}
		for _, rule := range settings.Rules {
			if match := regexp.MustCompile(rule.Pattern).FindStringSubmatch(bean); match != nil {
				for _, text := range []string{rule.Name, rule.Type, rule.Labels["type"], rule.Labels["clientId"], rule.Labels["topic"]} {
					metric = append(metric, regexp.MustCompile(`\$\d`).ReplaceAllStringFunc(text, func(group string) string { return match[group[1]-'0'] }))
				}
				break
			}
		}
		return metric
	}
	for _, owner := range []string{"producer<type=a, client-id=b, topic=c>", "consumer<type=a, client-id=b, topic=c>", "consumer<type=a, client-id=b>", "admin<type=a, client-id=b>"} {
		for _, attribute := range []string{"byte-total", "byte-rate", "io-total-time"} {
			bean := "kafka." + owner + "<>" + attribute
			if want, got := export(read(t, stem+".out")[1], bean), export(ours[1], bean); want == nil || !slices.Equal(want, got) {
				t.Errorf("%s is exported as %q, want %q", bean, got, want)
			}
		}
	}
}

func TestKarpenterAgreesWithKarpenterConvert(t *testing.T) {
	t.Parallel()
	const folder = "karpenter/karpenter-convert/"
	target, values := withRelease(t, "karpenter/v0.37.0"), config.Values{"karpenter.role": "$KARPENTER_NODE_ROLE"}
	// The tool's Go types respell durations and quantities, its inputs lack a last newline, and the order of terms means nothing.
	options := cmp.Options{
		cmp.Comparer(func(a, b string) bool {
			x, errX := time.ParseDuration(a)
			y, errY := time.ParseDuration(b)
			return strings.TrimSuffix(a, "\n") == strings.TrimSuffix(b, "\n") || errX == nil && errY == nil && x == y || a+b == "1k1000" || a+b == "10001k"
		}),
		cmpopts.SortSlices(func(a, b any) bool { return fmt.Sprint(a) < fmt.Sprint(b) }),
	}
	// The tool writes AMI terms with an id and more, which Karpenter's own CRD rejects.
	idsAlone := []string{"spec.amiSelectorTerms"}
	for _, pair := range []struct {
		input, output string
		differs       []string
	}{
		{"provisioner", "nodepool", nil},
		{"provisioner_defaults", "nodepool_defaults", nil},
		// The tool leaves the policy to the new default, which consolidates where nothing was.
		{"provisioner_kubectl_output", "nodepool_kubectl_output", []string{"spec.disruption.consolidationPolicy", "spec.disruption.consolidateAfter"}},
		// The tool drops the instance profile for a placeholder.
		{"provisioner_provider", "nodepool_nodeclass_provider_combined", []string{"spec.role", "spec.instanceProfile"}},
		{"nodetemplate", "nodeclass", idsAlone},
		{"nodetemplate_kubectl_output", "nodeclass_kubectl_output", nil},
		{"nodetemplate_no_amifamily", "nodeclass_no_amifamily", nil},
		{"nodetemplate_cdl_amiSelectors_tags", "nodeclass_cdl_amiSelectors_tags_output", idsAlone},
		{"nodetemplate_cdl_securityGroupSelectors_tags", "nodeclass_cdl_securityGroupSelectors_tags_output", idsAlone},
		{"nodetemplate_cdl_subnetSelectors_tags", "nodeclass_cdl_subnetSelectors_tags_output", idsAlone},
	} {
		got, failures := convertFile(t, folder+pair.input+".yaml", target, values)
		if diff := cmp.Diff(specs(read(t, folder+pair.output+".yaml"), pair.differs...), specs(got, pair.differs...), options); diff != "" {
			t.Errorf("%s: %s (-want +got):\n%s", pair.input, failures, diff)
		}
	}
	if _, failures := convertFile(t, folder+"nodetemplate_launch_template_name.yaml", target, values); !strings.Contains(failures, "launch templates") {
		t.Errorf("a launch template gives %q", failures)
	}
}
