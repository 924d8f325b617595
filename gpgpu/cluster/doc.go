// Package cluster runs a portable kernel over a grid that is spread across the devices of an MPI
// job. It needs the system's MPI and the build tag mpi; without the tag it is empty.
//
// Every rank runs the same program, inside [Main]. A [Grid] is cut into bands of rows, one a rank.
// [World.Iterate] runs a kernel over the whole of it, with the bits that one device would give.
//
// # Collective calls
//
// A call that is marked collective must be made by every rank, in the same order and with the same
// arguments, apart from the values of uniforms and the cells of ordinary images. It succeeds on all
// ranks or fails on all: one rank's error reaches the others with its message, and with its kind
// for errors.Is. Ranks that make different calls get an error too, and do not wait for each other.
// A failure inside MPI itself ends the job.
//
// One goroutine at a time may use a World and its grids.
//
// # Files
//
// All ranks read and write one file together through MPI-IO, so they must share its file system.
// A file appears whole or not at all, and does not depend on the number of ranks that wrote it.
package cluster
