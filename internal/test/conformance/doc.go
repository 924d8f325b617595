// Package conformance is the suite that every path and driver must pass. It compares results with
// plain Go loops, and has tests alone.
//
// To run it on a machine without Go, build it with go test -c.
package conformance
