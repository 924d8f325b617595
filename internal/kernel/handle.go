package kernel

// Handle leads to a Kernel from the public type that embeds it, as the handles of package engine do.
type Handle struct{ k *Kernel }

// HasKernel is any type that embeds a Handle.
type HasKernel interface{ kernel() *Kernel }

func (h Handle) kernel() *Kernel { return h.k }

// Handle returns a handle on k.
func (k *Kernel) Handle() Handle { return Handle{k} }

// Of returns the kernel behind h, which must not be nil. A zero value has none.
func Of(h HasKernel) *Kernel { return h.kernel() }
