// Package faults fails each request of a healthy run in turn, once and then for good, between
// the real programs and a real API server, Velero and bucket.
package faults
