// Package addons holds the shipped rule packs to real API servers and a real Velero.
package addons
