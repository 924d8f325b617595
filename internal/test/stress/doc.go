// Package stress holds the tests that abuse Texel: random kernels, array expressions and sequences of
// calls against a model in Go; many goroutines on one device; faults in the driver; long runs; and
// sources at the compiler's limits.
//
// Each random case is a subtest that is named for its seed. These flags make a run longer:
//
//	-scale N   try N times as many random cases
//	-seed N    start from seed N; with -run, this repeats a case that failed
//	-soak D    keep a device busy for the duration D
//	-cycles N  open and close N devices
//
// With -dump DIR, each random kernel is also written to a file in DIR that is named for its subtest.
//
// The tests need no files, so the binary from go test -c runs on a machine without Go.
package stress
