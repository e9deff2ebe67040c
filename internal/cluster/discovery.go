package cluster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/velero-skew/velero-skew/internal/validation"
)

// groupList is the server's list of groups. With aggregated discovery it comes with
// their resources; an older server is asked for each group when it is needed.
type groupList struct {
	order     []string
	versions  map[string][]string
	resources map[schema.GroupVersion]*metav1.APIResourceList
	stale     map[string]bool
}

func (v *view) groupList() (*groupList, error) {
	return v.groups.Get(struct{}{}, func() (*groupList, error) {
		groups, resources, failed, err := v.client.discovery.GroupsAndMaybeResourcesWithContext(v.client.ctx)
		if err == nil && len(groups.Groups)+len(failed) == 0 {
			err = errors.New("the server lists no API groups")
		}
		if err != nil {
			return nil, fmt.Errorf("discovery failed: %w", v.client.Failed("the cluster's API groups", err))
		}
		list := &groupList{versions: map[string][]string{}, resources: resources, stale: map[string]bool{}}
		for _, g := range groups.Groups {
			list.add(g.Name, g.PreferredVersion.Version)
			for _, version := range g.Versions {
				list.add(g.Name, version.Version)
			}
		}
		for gv := range failed {
			list.stale[gv.Group] = true
			list.add(gv.Group, gv.Version)
		}
		return list, nil
	})
}

func (l *groupList) add(group, version string) {
	if version == "" || slices.Contains(l.versions[group], version) {
		return
	}
	if len(l.versions[group]) == 0 {
		l.order = append(l.order, group)
	}
	l.versions[group] = append(l.versions[group], version)
}

// group returns what one group serves. One failed version fails the group, since
// any of its resources might be served there too.
func (v *view) group(name string) (*listing, error) {
	list, err := v.groupList()
	if err != nil {
		return nil, err
	}
	return v.listings.Get(name, func() (*listing, error) {
		versions := list.versions[name]
		lists := make([]*metav1.APIResourceList, len(versions))
		errs := make([]error, len(versions))
		var wg sync.WaitGroup
		for i, version := range versions {
			gv := schema.GroupVersion{Group: name, Version: version}
			// The server's own copy of a stale group is of no use, but the group
			// may answer when asked directly, as one does that has just started.
			lists[i] = list.resources[gv]
			if lists[i] == nil || list.stale[name] {
				wg.Go(func() { lists[i], errs[i] = v.client.resources(gv, list.stale[name]) })
			}
		}
		wg.Wait()
		for i, err := range errs {
			if err != nil {
				return nil, fmt.Errorf("discovery of %s failed: %w", schema.GroupVersion{Group: name, Version: versions[i]}, err)
			}
		}
		return newListing(0, merge(name, versions, lists), nil), nil
	})
}

// resources takes an APIService that is down for an answer. Many clusters have one, and it matters
// only to that group's objects, each of which gets an error.
func (c *client) resources(gv schema.GroupVersion, stale bool) (*metav1.APIResourceList, error) {
	list, err := c.discovery.ServerResourcesForGroupVersionWithContext(c.ctx, gv.String())
	down := stale || apierrors.IsServiceUnavailable(err) || timedOut(err)
	if apierrors.IsNotFound(err) || down && !validation.BuiltinGroup(gv.Group) {
		return list, err
	}
	return list, c.Failed("the resources of "+gv.String(), err)
}

// merge turns the lists of a group's versions, the preferred one first, into
// resources. Each resource's preferred version is so the first that serves it.
func merge(group string, versions []string, lists []*metav1.APIResourceList) []Resource {
	var merged []Resource
	for i, list := range lists {
		for _, r := range list.APIResources {
			if strings.Contains(r.Name, "/") {
				continue
			}
			at := slices.IndexFunc(merged, func(m Resource) bool { return m.Plural == r.Name })
			if at < 0 {
				at, merged = len(merged), append(merged, newResource(group, r))
			}
			merged[at].Versions = append(merged[at].Versions, versions[i])
		}
	}
	slices.SortFunc(merged, func(a, b Resource) int { return strings.Compare(a.Plural, b.Plural) })
	return merged
}

func newResource(group string, r metav1.APIResource) Resource {
	singular := r.SingularName
	if singular == "" {
		singular = strings.ToLower(r.Kind)
	}
	return Resource{
		Group: group, Plural: r.Name, Singular: singular, Kind: r.Kind, Namespaced: r.Namespaced,
		ShortNames: append([]string(nil), r.ShortNames...), Verbs: slices.Sorted(slices.Values(r.Verbs)),
	}
}

// everything asks all groups at once, so that those that stall cost one time limit.
func (v *view) everything(minor int) *listing {
	list, err := v.groupList()
	if err != nil {
		return &listing{minor: minor, err: err}
	}
	groups := make([]*listing, len(list.order))
	errs := make([]error, len(list.order))
	var wg sync.WaitGroup
	for i, name := range list.order {
		wg.Go(func() { groups[i], errs[i] = v.group(name) })
	}
	wg.Wait()
	var resources []Resource
	failed := map[string]error{}
	for i, name := range list.order {
		if errs[i] != nil {
			failed[name] = errs[i]
			continue
		}
		resources = append(resources, groups[i].resources...)
	}
	return newListing(minor, resources, failed)
}
