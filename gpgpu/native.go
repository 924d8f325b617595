package gpgpu

// Groups runs a native compute shader in x × y × z work groups. A count of 0 runs nothing.
//
// Without it or [Invocations], there is an invocation for each cell of the images that the shader
// writes, or, if it has no images, for each element of its buffers' arrays of open length. Where
// those differ in size or there are none, or the shader's use of its invocation's place suggests
// another count, the run is refused.
func Groups(x, y, z int) RunOption {
	return func(o *runOptions) { o.job.Extent, o.job.InGroups = &[3]int{x, y, z}, true }
}

// Invocations runs a native compute shader in the fewest work groups that hold x × y × z
// invocations. The shader must ignore those that the last groups have in excess.
//
// It also gives x × y cells to a portable kernel that only scatters and reads no input at its cell.
func Invocations(x, y, z int) RunOption {
	return func(o *runOptions) { o.job.Extent, o.job.InGroups = &[3]int{x, y, z}, false }
}

// LinearFilter makes a native shader's sampler blend the four nearest cells, and not take the nearest.
func LinearFilter(sampler string) RunOption {
	return func(o *runOptions) { o.job.Linear = append(o.job.Linear, sampler) }
}

// WrapEdges makes a native shader's sampler wrap around, and not stop at the image's edges.
func WrapEdges(sampler string) RunOption {
	return func(o *runOptions) { o.job.Wrap = append(o.job.Wrap, sampler) }
}
