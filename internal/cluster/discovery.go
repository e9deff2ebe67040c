package cluster

import (
	"cmp"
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

// discover lists what is served. Aggregated discovery tells that at once. An older server is asked
// for all groups together, so that those that stall cost one time limit. There is a listing even
// with an error.
func (c *client) discover() (*listing, error) {
	groups, known, staleVersions, err := c.discovery.GroupsAndMaybeResourcesWithContext(c.ctx)
	if err == nil && len(groups.Groups) == 0 {
		err = errors.New("the server lists no API groups")
	}
	if err != nil {
		return &listing{err: fmt.Errorf("discovery failed: %w", c.Failed("the cluster's API groups", err))}, err
	}
	// The server's own copy of a stale version is of no use, but the group may answer when asked
	// directly, as one does that has just started.
	stale := map[string][]string{}
	for gv := range staleVersions {
		stale[gv.Group] = append(stale[gv.Group], gv.Version)
	}
	resources, errs := make([][]Resource, len(groups.Groups)), make([]error, len(groups.Groups))
	var wg sync.WaitGroup
	for i, group := range groups.Groups {
		wg.Go(func() { resources[i], errs[i] = c.group(group, known, stale[group.Name]) })
	}
	wg.Wait()
	failed := map[string]error{}
	for i, group := range groups.Groups {
		if errs[i] == nil {
			continue
		}
		failed[group.Name] = errs[i]
		// An APIService that is down is an answer. Many clusters have one, and it matters only to
		// that group's objects, each of which gets an error.
		down := stale[group.Name] != nil || apierrors.IsServiceUnavailable(errs[i]) || timedOut(errs[i])
		if !apierrors.IsNotFound(errs[i]) && (!down || validation.BuiltinGroup(group.Name)) {
			err = c.Failed("the resources of "+cmp.Or(group.Name, "the core group"), errs[i])
		}
	}
	return newListing(0, slices.Concat(resources...), failed), err
}

// group returns what one group serves. One failed version fails the group, since any of its
// resources might be served there too.
func (c *client) group(group metav1.APIGroup, known map[schema.GroupVersion]*metav1.APIResourceList, stale []string) ([]Resource, error) {
	versions := []string{group.PreferredVersion.Version}
	for _, version := range group.Versions {
		versions = append(versions, version.Version)
	}
	versions = append(versions, slices.Sorted(slices.Values(stale))...)
	var merged []Resource
	for i, version := range versions {
		if version == "" || slices.Index(versions, version) < i {
			continue
		}
		gv := schema.GroupVersion{Group: group.Name, Version: version}
		list := known[gv]
		if list == nil {
			var err error
			if list, err = c.discovery.ServerResourcesForGroupVersionWithContext(c.ctx, gv.String()); err != nil {
				return nil, fmt.Errorf("discovery of %s failed: %w", gv, err)
			}
		}
		merged = merge(merged, gv, list)
	}
	slices.SortFunc(merged, func(a, b Resource) int { return strings.Compare(a.Plural, b.Plural) })
	return merged, nil
}

// merge adds a version's resources to those of its group. Each resource's preferred version is
// the first that serves it.
func merge(merged []Resource, gv schema.GroupVersion, list *metav1.APIResourceList) []Resource {
	for _, r := range list.APIResources {
		if i := slices.IndexFunc(merged, func(m Resource) bool { return m.Plural == r.Name }); i >= 0 {
			merged[i].Versions = append(merged[i].Versions, gv.Version)
		} else if !strings.Contains(r.Name, "/") {
			merged = append(merged, Resource{
				Group: gv.Group, Plural: r.Name, Singular: cmp.Or(r.SingularName, strings.ToLower(r.Kind)), Kind: r.Kind,
				ShortNames: append([]string(nil), r.ShortNames...), Verbs: slices.Sorted(slices.Values(r.Verbs)),
				Namespaced: r.Namespaced, Versions: []string{gv.Version},
			})
		}
	}
	return merged
}
