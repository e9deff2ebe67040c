// Package judge holds the built-in conversions to real API servers. What a server
// makes of an object in another version is what the conversion must make of it, and
// what a server refuses is what a fix must repair.
package judge
