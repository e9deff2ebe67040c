package builtin

import (
	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

func (r registry) admissionPolicies() {
	for _, policy := range []string{"ValidatingAdmissionPolicy", "MutatingAdmissionPolicy"} {
		binding := policy + "Binding"
		r.alike(policy, admissionV1alpha1, admissionV1beta1, admissionV1)
		r.alike(binding, admissionV1beta1, admissionV1)
		r.protects(policy+"."+admissionGroup, binding+"."+admissionGroup)
		r.check("A rule that names a resource only in versions that the target does not serve gets a warning.",
			warnOfIdleRules("spec.matchConstraints.resourceRules"), policy+"."+admissionGroup)
	}
	r.link("ValidatingAdmissionPolicyBinding", admissionV1alpha1, admissionV1beta1,
		direction{"`validationActions` and `parameterNotFoundAction` are written out as `Deny`, as the first releases acted.", validatingBindingFromAlpha}, direction{})
	r.link("MutatingAdmissionPolicyBinding", admissionV1alpha1, admissionV1beta1,
		direction{"The old default of `parameterNotFoundAction` is written out.", denyWithoutParameters}, direction{})
}

func validatingBindingFromAlpha(obj object.Map, c *catalog.Context) error {
	keepDefault(c, obj, nil, "spec.validationActions", []any{"Deny"})
	return denyWithoutParameters(obj, c)
}

func denyWithoutParameters(obj object.Map, c *catalog.Context) error {
	if object.Child(obj, "spec", "paramRef") != nil {
		keepDefault(c, obj, nil, "spec.paramRef.parameterNotFoundAction", "Deny")
	}
	return nil
}
