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


def timed(calls, work):
    """The median seconds for one call, from samples of several calls and a wait, after a warm-up."""
    seconds = []
    for _ in range(SAMPLES + 1):
        start = time.perf_counter()
        for _ in range(calls):
            work()
        cp.cuda.runtime.deviceSynchronize()
        seconds.append((time.perf_counter() - start) / calls)
    return statistics.median(seconds[1:])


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
