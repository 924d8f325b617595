package array

// Named gives a a name for Explain, and returns it.
func (a Array[T]) Named(name string) Array[T] {
	if err := a.use("Named", func(n *node) { n.Name = name }); err != nil {
		return failed[T](err)
	}
	return a
}

// Explain returns a Mermaid flowchart of the kernel that would compute a, without computing it.
//
// Cylinders are arrays that are or will be in the device's memory, rounded boxes are scalars, and the steps inside the
// frame fuse into one kernel. Whatever is shared appears once, with an arrow to each use.
func (a Array[T]) Explain() (diagram string, err error) {
	err = a.use("Explain", func(n *node) { diagram = n.Explain() })
	return diagram, err
}
