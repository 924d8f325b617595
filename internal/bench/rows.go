package main

const side = 16384 // of a square of 2²⁸ elements

var cardRows = []row{
	{"saxpy", "`2x + y`, a user's kernel", "PyTorch", 0.97, saxpy(side, false)},
	{"stencil", "5-point stencil, a user's kernel, 16384²", "plain CUDA kernel", 1.2, stencil(side, false)},
	{"stencil-odd", "5-point stencil, a user's kernel, 16381²", "plain CUDA kernel", 1.2, stencil(side-3, false)},
	{"upload", "Upload from a Go slice", "CuPy from NumPy", 4, uploadSlice},
	{"download", "Download to a Go slice", "CuPy to NumPy", 2.5, downloadSlice},
	{"launch", "A tiny queued launch", "CuPy", 3, tinyLaunch},
}

var softwareRows = []row{
	{"mandelbrot", "Mandelbrot, 2048², 256 turns", "Go on all cores", 3.5, mandelbrot},
	{"stencil", "5-point stencil, 2048²", "Go on all cores", 0.6, stencil(2048, true)},
	{"saxpy", "`2x + y`, 2048²", "Go on all cores", 0.5, saxpy(2048, true)},
	{"launch", "A tiny queued launch", "", 0, tinyLaunch},
}
