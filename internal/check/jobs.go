package check

import "github.com/velero-skew/velero-skew/internal/catalog"

// checksOf lists those that make sense for a job, in the order in which they finish. What is wrong
// with live objects today is not an upgrade's doing, and a person applies manifests on purpose.
func checksOf(job catalog.Job) []func(*Checker) check {
	applying := []func(*Checker) check{podSecurity, levels, webhooks, nodePorts, ipFamilies, crdNames, placement, defaultClasses, autoscalers, contents, needs}
	return map[catalog.Job][]func(*Checker) check{
		catalog.Apply:   applying,
		catalog.Restore: append(applying, mappedClasses, jobsThatRunAgain, bootstrapTokens, components),
		catalog.Upgrade: {podSecurity, levels, autoscalers, needs},
	}[job]
}
