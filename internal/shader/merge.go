package shader

import "slices"

// Merge adds the images and uniforms of a kernel that runs after those merged so far to k, which only
// describes them. Names has the name that each takes here; any other is left out. Merge returns the
// place here of each of next's images, or -1.
func (k *Kernel) Merge(next *Kernel, names map[string]string) (slots []int) {
	written := make([]bool, len(k.Images)) // before next
	for i, m := range k.Images {
		written[i] = m.Access&Out != 0
	}
	for _, m := range next.Images {
		name, open := names[m.Name]
		at := slices.IndexFunc(k.Images, func(own *Image) bool { return open && own.Name == name })
		if at < 0 && open {
			own := *m
			own.Name, at, k.Images = name, len(k.Images), append(k.Images, &own)
		}
		if slots = append(slots, at); at < 0 {
			continue
		}
		own := k.Images[at]
		if own.Access |= m.Access & Out; at >= len(written) || !written[at] {
			own.Access |= m.Access
		}
		own.Here, own.Near, own.At, own.Measured = own.Here || m.Here, own.Near || m.Near, own.At || m.At, own.Measured || m.Measured
	}
	for _, u := range next.Uniforms {
		name, open := names[u.Name]
		switch at := slices.IndexFunc(k.Uniforms, func(own *Uniform) bool { return own.Name == name }); {
		case !open:
		case at < 0:
			own := *u
			own.Name, k.Uniforms = name, append(k.Uniforms, &own)
		case u.Used && !u.HasDefault:
			k.Uniforms[at].Used, k.Uniforms[at].HasDefault = true, false
		}
	}
	return slots
}
