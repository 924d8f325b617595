package engine

// ImageSlot is a pointer to any type that embeds an ImageHandle.
type ImageSlot interface{ setImage(*Image) }

func (h *ImageHandle) setImage(m *Image) { h.m = m }

// Install puts m behind a public value that is still zero.
func (m *Image) Install(slot ImageSlot) { slot.setImage(m) }
