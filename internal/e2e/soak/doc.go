// Package soak holds the tests and benchmarks of `make soak`, under the tag
// soak: growth, time bounds, faults, and incremental looks against fresh ones.
package soak
