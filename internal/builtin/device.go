package builtin

import (
	"maps"
	"slices"

	"github.com/velero-skew/velero-skew/internal/catalog"
	"github.com/velero-skew/velero-skew/internal/object"
)

// devices registers the kinds of dynamic resource allocation. Their design before
// v1alpha3 was another one, and has only advice.
func (r registry) devices() {
	const alpha, beta1, beta2, stable = "resource.k8s.io/v1alpha3", "resource.k8s.io/v1beta1", "resource.k8s.io/v1beta2", "resource.k8s.io/v1"
	r.alike("DeviceClass", alpha, beta1, beta2, stable)
	r.alike("DeviceTaintRule", alpha, beta2, stable)

	for kind, requests := range map[string][]string{
		"ResourceClaim":         {"spec", "devices", "requests"},
		"ResourceClaimTemplate": {"spec", "spec", "devices", "requests"},
	} {
		r.alike(kind, alpha, beta1)
		r.link(kind, beta1, beta2,
			direction{"A request's own fields move into `exactly`.", nest(requests, "exactly", "name", "firstAvailable")},
			direction{"The fields of `exactly` move into the request.", unnest(requests, "exactly")})
		r.alike(kind, beta2, stable)
	}

	r.link("ResourceSlice", alpha, beta1,
		direction{"A capacity's quantity moves into `value`.", wrapCapacities},
		direction{"A capacity becomes its `value`. Its request policy is lost.", unwrapCapacities})
	r.link("ResourceSlice", beta1, beta2,
		direction{"The fields of `basic` move into the device.", unnest([]string{"spec", "devices"}, "basic")},
		direction{"A device's fields move into `basic`.", nestDevices})
	r.alike("ResourceSlice", beta2, stable)
}

// nest moves the fields of each item of a list, but for some that stay, into a child.
func nest(list []string, child string, stay ...string) catalog.Func {
	return func(obj object.Map, _ *catalog.Context) error {
		for _, item := range object.Maps(object.Get(obj, list...)) {
			inner := object.Map{}
			for key, value := range item {
				if slices.Contains(stay, key) {
					continue
				}
				// A request with alternatives has an empty class name beside them. An
				// empty object, unlike that, is something that a server keeps.
				if _, isObject := take(item, key).(object.Map); isObject || !object.Empty(value) {
					inner[key] = value
				}
			}
			if len(inner) > 0 {
				item[child] = inner
			}
		}
		return nil
	}
}

// nestDevices gives even a device without fields its basic, which the first servers require.
func nestDevices(obj object.Map, c *catalog.Context) error {
	err := nest([]string{"spec", "devices"}, "basic", "name")(obj, c)
	for _, device := range object.Maps(object.Get(obj, "spec", "devices")) {
		object.Ensure(device, "basic")
	}
	return err
}

func unnest(list []string, child string) catalog.Func {
	return func(obj object.Map, _ *catalog.Context) error {
		for _, item := range object.Maps(object.Get(obj, list...)) {
			if inner := object.Child(item, child); inner != nil {
				delete(item, child)
				maps.Copy(item, inner)
			}
		}
		return nil
	}
}

func wrapCapacities(obj object.Map, _ *catalog.Context) error {
	for _, device := range object.Maps(object.Get(obj, "spec", "devices")) {
		capacities := object.Child(device, "basic", "capacity")
		for name, quantity := range capacities {
			capacities[name] = object.Map{"value": quantity}
		}
	}
	return nil
}

func unwrapCapacities(obj object.Map, c *catalog.Context) error {
	for i, device := range object.Maps(object.Get(obj, "spec", "devices")) {
		capacities := object.Child(device, "basic", "capacity")
		for _, name := range sortedKeys(capacities) {
			capacity := object.Child(capacities, name)
			if capacity == nil {
				continue
			}
			capacities[name] = take(capacity, "value")
			for _, key := range sortedKeys(capacity) {
				path := object.Keys("spec", "devices").Index(i).Key("basic", "capacity", name, key)
				c.Lose(path, "in resource.k8s.io/v1alpha3 a capacity is only a quantity")
			}
		}
	}
	return nil
}
