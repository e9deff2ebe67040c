// Package model compares the model of Velero in internal/velero with Velero itself.
package model
