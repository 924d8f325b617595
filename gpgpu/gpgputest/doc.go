// Package gpgputest tests kernels against plain Go, on every path of the device.
//
//	func TestDouble(t *testing.T) {
//		gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
//			cells := []float32{1, 2, 3, 4, 5, 6}
//			u := gpgputest.Image(t, dev, 3, 2, 1, cells)
//			gpgputest.Run(t, dev, os.DirFS("."), "double.glsl", gpgpu.Args{"u": u})
//			gpgputest.Check(t, u, 1e-6, func(x, y, channel int) float64 { return 2 * float64(cells[3*y+x]) })
//		})
//	}
//
// A failure names the path, the first cell that differs, and both values:
//
//	--- FAIL: TestDouble/compute
//	    cell (2, 1) is 13, want 12 within 1e-06; 1 of 6 cells differ
//
// Several cells may share a texel, so choose odd sizes to test the ends of rows.
package gpgputest
