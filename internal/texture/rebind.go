package texture

// Rebind makes the next use of t bind it afresh. Only that is sure to show what another context
// has written to it.
func (s *Store) Rebind(t *Texture) {
	other := &Texture{}
	for _, slots := range [][]*Texture{s.sampled, s.images[:], s.attached[:]} {
		for i, bound := range slots {
			if bound == t {
				slots[i] = other
			}
		}
	}
}
