package arrayio

// stripe is the most bytes of a file in Fortran order that one system call moves.
const stripe = 256 << 10

// shortColumn is the length in bytes up to which reading a column's unwanted rows costs less than
// a system call that skips them.
const shortColumn = 4 << 10

// columns calls do for the runs of a file in Fortran order that make up stored, which holds the
// elements from index on. A run of the given length is at offset in the file; its elements are
// step bytes apart in part.
func (r region) columns(stored []byte, index int64, do func(part []byte, step, length int, offset int64) error) error {
	size, channels := r.array.Type.Bytes, r.array.Channels
	count := len(stored) / size
	row := int(min(r.rowLength(), int64(count)))
	for channel := range channels { // one at a time, so that the offsets mostly rise
		for first := channel; first < row; first += channels {
			for at := first; at < count; {
				n := min((count-at+row-1)/row, stripe/size)
				if r.array.Depth > 1 { // the next row of a volume is not the next element
					n = 1
				}
				if err := do(stored[at*size:], row*size, n*size, r.offset(index+int64(at))); err != nil {
					return err
				}
				at += n * row
			}
		}
	}
	return nil
}

func (r region) readColumns(stored []byte, index int64) error {
	size := r.array.Type.Bytes
	buffer := make([]byte, min(stripe, max(len(stored), shortColumn)))
	column := int64(r.array.Height * size)
	gathers := r.array.Depth > 1 && column <= columnChunk
	if gathers {
		buffer = make([]byte, column)
	}
	var held []byte // the file's bytes from start on
	var start int64
	return r.columns(stored, index, func(part []byte, step, length int, offset int64) error {
		if offset < start || offset+int64(length) > start+int64(len(held)) {
			start, held = offset, buffer[:length]
			if gathers {
				start, held = offset-(offset-r.array.Offset)%column, buffer
			} else if r.array.Height <= shortColumn/size {
				held = buffer[:min(int64(len(buffer)), r.array.End()-offset)]
			}
			if _, err := r.readFull(held, start); err != nil {
				return err
			}
		}
		for i, run := 0, held[offset-start:][:length]; len(run) > 0; i, run = i+step, run[size:] {
			copy(part[i:], run[:size])
		}
		return nil
	})
}

func (r region) writeColumns(stored []byte, index int64) error {
	size := r.array.Type.Bytes
	buffer := make([]byte, min(stripe, len(stored)))
	return r.columns(stored, index, func(part []byte, step, length int, offset int64) error {
		for i, run := 0, buffer[:length]; len(run) > 0; i, run = i+step, run[size:] {
			copy(run[:size], part[i:])
		}
		_, err := r.disk.WriteAt(buffer[:length], offset)
		return err
	})
}
