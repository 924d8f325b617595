"""Times the CUDA peers for the rows named on the command line, and prints their seconds as JSON."""

import json
import statistics
import sys
import time

import cupy as cp
import numpy as np
import torch

SIDE = 16384
N = SIDE * SIDE
SAMPLES = 7
WARM_UP = 0.2


def timed(calls, work):
    """The median seconds for one call, from samples of several calls and a wait, after a warm-up."""

    def sample():
        start = time.perf_counter()
        for _ in range(calls):
            work()
        cp.cuda.runtime.deviceSynchronize()
        return (time.perf_counter() - start) / calls

    sample()  # which may compile
    warm = time.perf_counter() + WARM_UP
    while time.perf_counter() < warm:
        sample()
    return statistics.median(sample() for _ in range(SAMPLES))


def random(*shape):
    return cp.random.rand(*shape, dtype=cp.float32)


def saxpy():
    x, y, z = (torch.rand(SIDE, SIDE, device="cuda") for _ in range(3))
    return timed(20, lambda: torch.add(y, x, alpha=2, out=z))


STENCIL = r"""
extern "C" __global__ void stencil(const float* __restrict__ x, float* __restrict__ z, int n) {
    int a = blockIdx.x * 64 + threadIdx.x, b = blockIdx.y * 4 + threadIdx.y;
    if (a >= n || b >= n) return;
    z[b * n + a] = .25f * (x[b * n + max(a - 1, 0)] + x[b * n + min(a + 1, n - 1)]
        + x[max(b - 1, 0) * n + a] + x[min(b + 1, n - 1) * n + a]);
}"""


def stencil(side=SIDE):
    x, z, kernel = random(side, side), random(side, side), cp.RawKernel(STENCIL, "stencil")
    return timed(20, lambda: kernel(((side + 63) // 64, (side + 3) // 4), (64, 4), (x, z, np.int32(side))))


def stencil_odd():
    return stencil(SIDE - 3)


def saxpy_arrays():
    x, y = random(N), random(N)
    return timed(20, lambda: 2 * x + y)


def cumulative(d):
    k = 1 / (1 + 0.2316419 * cp.abs(d))
    tail = 0.3989422804 * cp.exp(-0.5 * d * d) * k * (
        0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))))
    return cp.where(d > 0, 1 - tail, tail)


def call_price(spot, strike, years):
    spread = 0.3 * cp.sqrt(years)
    d = (cp.log(spot / strike) + (0.02 + 0.3 * 0.3 / 2) * years) / spread
    return spot * cumulative(d) - strike * cp.exp(-0.02 * years) * cumulative(d - spread)


def options(price=call_price):
    spot, strike, years = (low + (high - low) * random(1 << 26) for low, high in ((5, 30), (1, 100), (0.25, 10)))
    return timed(5, lambda: price(spot, strike, years))


def options_fused():
    return options(cp.fuse(call_price))


def total():
    x, t = random(N), torch.rand(N, device="cuda")
    return min(timed(20, lambda: x.sum().item()), timed(20, lambda: t.sum().item()))


def prefix():
    x, z = torch.rand(N, device="cuda"), torch.empty(N, device="cuda")
    return timed(10, lambda: torch.cumsum(x, 0, out=z))


def rolling():
    def mean():
        sums = cp.cumsum(x)
        return (sums[240:] - sums[:-240]) / 240

    x = random(N)
    return timed(10, mean)


def transpose():
    x, z = random(SIDE, SIDE), random(SIDE, SIDE)
    return timed(10, lambda: cp.copyto(z, x.T))


def matmul(side=8192):
    a, b = random(side, side), random(side, side)
    return timed(2, lambda: a @ b)


def matmul_odd():
    return matmul(4099)


def sort():
    x = random(1 << 26)
    return timed(3, lambda: cp.sort(x))


def fft():
    z = (random(4096, 4096) + 1j * random(4096, 4096)).astype(cp.complex64)
    return timed(20, lambda: cp.fft.fft2(z))


def upload():
    x = random(N)
    host = x.get()
    return timed(1, lambda: x.set(host))


def download():
    x = random(N)
    host = x.get()
    return timed(1, lambda: x.get(out=host))


def launch():
    x = cp.zeros(256, cp.float32)
    return timed(2000, lambda: cp.add(x, x, out=x))


def main():
    seconds = {}
    for key in sys.argv[1:]:
        peer = globals().get(key.replace("-", "_"))
        if peer:  # other rows have a peer in Go
            seconds[key] = peer()
            cp.get_default_memory_pool().free_all_blocks()
            torch.cuda.empty_cache()
    json.dump(seconds, sys.stdout)


main()
