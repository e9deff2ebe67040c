package builtin

import (
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	flowGroup = "flowcontrol.apiserver.k8s.io"

	assuredShares = "assuredConcurrencyShares"
	nominalShares = "nominalConcurrencyShares"
	// Before v1, zero shares mean the default, unless v1beta3 has this annotation.
	zeroSharesAnnotation = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares"
)

func (r registry) flowControl() {
	const level = "PriorityLevelConfiguration"
	const alpha, beta1, beta2, beta3, stable = flowGroup + "/v1alpha1", flowGroup + "/v1beta1", flowGroup + "/v1beta2", flowGroup + "/v1beta3", flowGroup + "/v1"
	r.alike("FlowSchema", alpha, beta1, beta2, beta3, stable)
	r.alike(level, alpha, beta1, beta2)
	r.link(level, beta2, beta3,
		direction{"`" + assuredShares + "` becomes `" + nominalShares + "`.", moves("spec.limited."+assuredShares, "spec.limited."+nominalShares)},
		direction{"`" + nominalShares + "` becomes `" + assuredShares + "`. Zero shares are lost, and become 1.", sharesToAssured})
	r.link(level, beta3, stable,
		direction{"Zero shares, which meant the default, become 30.", sharesToV1},
		direction{"Zero shares get the annotation that keeps them.", sharesFromV1})
	r.fix("zero-shares", "Before 1.30, zero shares are lost, and become 1.", fixZeroShares, level+"."+flowGroup)
}

func sharesToAssured(obj object.Map, c *catalog.Context) error {
	if hasNoShares(obj) {
		grantOneShare(obj, c)
	}
	limited := object.Child(obj, "spec", "limited")
	move(limited, nominalShares, limited, assuredShares)
	return nil
}

func sharesToV1(obj object.Map, c *catalog.Context) error {
	switch limited := object.Child(obj, "spec", "limited"); {
	case hasNoShares(obj):
		limited[nominalShares] = int64(0)
	case limited[nominalShares] == int64(0):
		delete(limited, nominalShares)
		keepDefault(c, limited, object.Keys("spec", "limited"), nominalShares, int64(30))
	}
	object.Unannotate(obj, zeroSharesAnnotation)
	return nil
}

func sharesFromV1(obj object.Map, _ *catalog.Context) error {
	if hasNoShares(obj) {
		object.Annotate(obj, zeroSharesAnnotation, "")
	}
	return nil
}

func fixZeroShares(obj object.Map, c *catalog.Context) error {
	if targetBefore(c, 30) && !sameRelease(c) && hasNoShares(obj) {
		grantOneShare(obj, c)
	}
	return nil
}

// hasNoShares reports whether a priority level really has zero shares.
func hasNoShares(obj object.Map) bool {
	limited := object.Child(obj, "spec", "limited")
	shares := limited[nominalShares]
	if obj["apiVersion"] == flowGroup+"/v1" {
		return shares == int64(0)
	}
	_, meant := annotation(obj, zeroSharesAnnotation)
	return meant && limited != nil && (shares == nil || shares == int64(0))
}

func grantOneShare(obj object.Map, c *catalog.Context) {
	put(obj, int64(1), "spec", "limited", nominalShares)
	object.Unannotate(obj, zeroSharesAnnotation)
	c.Lose(object.Keys("spec", "limited", nominalShares), "the target has no way to say zero shares, so the level gets 1, the least that it can have")
}
