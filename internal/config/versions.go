package config

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
)

// VersionPriority is the user's list of versions for each resource.
type VersionPriority []versionLine

type versionLine struct {
	resource resourcePattern
	versions []string
}

// ParseVersionPriority reads lines of resource.group=v2,v1. Along with an error it
// returns the lines that are sound.
func ParseVersionPriority(value string) (VersionPriority, error) {
	var list VersionPriority
	var errs []error
	for _, l := range lines(value) {
		parsed, err := parseVersionLine(l.text)
		if err != nil {
			errs = append(errs, fmt.Errorf("line %d: %w", l.number, err))
			continue
		}
		list = append(list, parsed)
	}
	return list, errors.Join(errs...)
}

func parseVersionLine(text string) (versionLine, error) {
	name, list, _ := strings.Cut(text, "=")
	versions := strings.FieldsFunc(strings.ToLower(list), isSeparator)
	if len(versions) == 0 {
		return versionLine{}, fmt.Errorf("%q names no version; write it as cronjobs.batch=v1,v1beta1", text)
	}
	for _, version := range versions {
		if len(validation.IsDNS1035Label(version)) > 0 {
			return versionLine{}, fmt.Errorf("%q is not a version, such as v1beta1; put each resource on a line of its own", version)
		}
	}
	resource, err := parseResource(strings.TrimSpace(name))
	return versionLine{resource, versions}, err
}

// For returns the versions of the first line that matches the resource.
func (p VersionPriority) For(r schema.GroupResource) []string {
	for _, l := range p {
		if l.resource.matches(r) {
			return l.versions
		}
	}
	return nil
}
