package main

const side = 16384 // of a square of 2²⁸ elements

var cardRows = []row{
	{"saxpy", "`2x + y`, a user's kernel", "PyTorch", 0.97, saxpy(side, false)},
	{"saxpy-arrays", "`2x + y`, array operations", "CuPy as written", 3, saxpyArrays},
	{"options", "Black-Scholes from array operations, 2²⁶", "CuPy as written", 5, options(1<<26, false)},
	{"options-fused", "The same", "`cupy.fuse`", 0, options(1<<26, false)},
	{"doubles", "A long float64 expression, 2²⁴, slice to slice", "Go on all cores", 0, doubles},
	{"stencil", "5-point stencil, a user's kernel, 16384²", "plain CUDA kernel", 1.2, stencil(side, false)},
	{"stencil-odd", "5-point stencil, a user's kernel, 16381²", "plain CUDA kernel", 1.2, stencil(side-3, false)},
	{"volume", "7-point stencil, 512³", "plain CUDA kernel", 1.1, volumeStencil(512)},
	{"volume-odd", "7-point stencil, 509³", "plain CUDA kernel", 1.1, volumeStencil(509)},
	{"lattice", "D3Q19 lattice Boltzmann, 256³", "plain CUDA kernel", 0.9, lattice},
	{"deposit", "Particles shared among four cells of 1024², 2²⁶", "plain CUDA kernel", 0.9, deposit("cloud")},
	{"deposit-nearest", "Particles to one cell of 1024², 2²⁶", "plain CUDA kernel", 0.9, deposit("nearest")},
	{"recorded", "A recorded step of two kernels, 256²", "CuPy's launches", 2, recordedWave},
	{"total", "Sum", "the faster of CuPy and PyTorch", 0.9, total},
	{"prefix", "Prefix sum", "PyTorch", 0.9, prefix},
	{"rolling", "Rolling mean, window 240", "CuPy by `cumsum`", 2, rolling},
	{"transpose", "Transpose", "CuPy", 2.5, transpose},
	{"matmul", "Matrix product, 8192³", "cuBLAS float32", 0.9, matMul(8192, false)},
	{"matmul-odd", "Matrix product, 4099³", "cuBLAS float32", 0.7, matMul(4099, false)},
	{"sort", "Sort, 2²⁶", "CuPy", 0.4, sortKeys},
	{"fft", "2-D FFT, 4096²", "CuPy", 0.5, fft},
	{"upload", "Upload from a Go slice", "CuPy from NumPy", 4, uploadSlice},
	{"download", "Download to a Go slice", "CuPy to NumPy", 2.5, downloadSlice},
	{"launch", "A tiny queued launch", "CuPy", 3, tinyLaunch},
}

var softwareRows = []row{
	{"mandelbrot", "Mandelbrot, 2048², 256 turns", "Go on all cores", 3.5, mandelbrot},
	{"options", "Black-Scholes from array operations, 2²²", "Go on all cores", 3, options(1<<22, true)},
	{"stencil", "5-point stencil, 2048²", "Go on all cores", 0.6, stencil(2048, true)},
	{"saxpy", "`2x + y`, 2048²", "Go on all cores", 0.5, saxpy(2048, true)},
	{"matmul", "Matrix product, 512³", "gonum float32", 0.5, matMul(512, true)},
	{"launch", "A tiny queued launch", "", 0, tinyLaunch},
}
