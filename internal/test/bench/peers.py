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


VOLUME = r"""
extern "C" __global__ void stencil(const float* __restrict__ u, float* __restrict__ v, int n) {
    int x = blockIdx.x * 64 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, z = blockIdx.z;
    if (x >= n || y >= n) return;
    int i = (z * n + y) * n + x;
    v[i] = .25f * u[i] + .125f * (u[i - (x > 0)] + u[i + (x < n - 1)] + u[i - n * (y > 0)] + u[i + n * (y < n - 1)]
        + u[i - n * n * (z > 0)] + u[i + n * n * (z < n - 1)]);
}"""


def volume(side: int = 512) -> float:
    u, v, kernel = random(side, side, side), random(side, side, side), cp.RawKernel(VOLUME, "stencil")
    return timed(20, lambda: kernel(((side + 63) // 64, (side + 3) // 4, side), (64, 4), (u, v, np.int32(side))))


def volume_odd() -> float:
    return volume(509)


LATTICE = r"""
extern "C" __global__ void collide(const float* __restrict__ f, float* __restrict__ g, int n, float omega) {
    constexpr int C[19][3] = {{0,0,0}, {1,0,0}, {-1,0,0}, {0,1,0}, {0,-1,0}, {0,0,1}, {0,0,-1}, {1,1,0}, {-1,-1,0}, {1,-1,0},
        {-1,1,0}, {1,0,1}, {-1,0,-1}, {1,0,-1}, {-1,0,1}, {0,1,1}, {0,-1,-1}, {0,1,-1}, {0,-1,1}};
    int x = blockIdx.x * 128 + threadIdx.x, y = blockIdx.y, z = blockIdx.z, cells = n * n * n;
    if (x >= n) return;
    auto wrap = [n](int p) { return p < 0 ? n - 1 : p == n ? 0 : p; };
    float p[19], density = 0, ux = 0, uy = 0, uz = 0;
    #pragma unroll
    for (int q = 0; q < 19; q++) {
        p[q] = f[q * cells + (wrap(z - C[q][2]) * n + wrap(y - C[q][1])) * n + wrap(x - C[q][0])];
        density += p[q], ux += C[q][0] * p[q], uy += C[q][1] * p[q], uz += C[q][2] * p[q];
    }
    ux /= density, uy /= density, uz /= density;
    #pragma unroll
    for (int q = 0; q < 19; q++) {
        float along = 3 * (C[q][0] * ux + C[q][1] * uy + C[q][2] * uz), weight = q == 0 ? 1 / 3.f : q < 7 ? 1 / 18.f : 1 / 36.f;
        float settled = weight * density * (1 + along + .5f * along * along - 1.5f * (ux * ux + uy * uy + uz * uz));
        g[q * cells + (z * n + y) * n + x] = p[q] + omega * (settled - p[q]);
    }
}"""


def lattice(side: int = 256) -> float:
    f, g, kernel = 0.05 + 0.01 * random(19, side, side, side), random(19, side, side, side), cp.RawKernel(LATTICE, "collide")
    return timed(10, lambda: kernel(((side + 127) // 128, side, side), (128,), (f, g, np.int32(side), np.float32(1.2))))


DEPOSIT = r"""
extern "C" __global__ void cloud(const float2* __restrict__ positions, float* __restrict__ mass, int n) {
    float2 p = positions[blockIdx.x * 256 + threadIdx.x];
    int x = p.x, y = p.y, right = x + 1 == n ? 0 : x + 1, below = y + 1 == n ? 0 : y + 1;
    float s = p.x - x, t = p.y - y;
    atomicAdd(&mass[y * n + x], (1 - s) * (1 - t));
    atomicAdd(&mass[y * n + right], s * (1 - t));
    atomicAdd(&mass[below * n + x], (1 - s) * t);
    atomicAdd(&mass[below * n + right], s * t);
}
extern "C" __global__ void nearest(const float2* __restrict__ positions, float* __restrict__ mass, int n) {
    float2 p = positions[blockIdx.x * 256 + threadIdx.x];
    atomicAdd(&mass[int(p.y) * n + int(p.x)], .3f);
}"""


def deposit(name: str = "cloud") -> float:
    def work() -> None:
        mass.fill(0)
        kernel((1 << 18,), (256,), (positions, mass, np.int32(1024)))

    positions, mass, kernel = 1023.99 * random(1 << 26, 2), random(1024, 1024), cp.RawKernel(DEPOSIT, name)
    return timed(5, work)


def deposit_nearest() -> float:
    return deposit("nearest")


WAVE = r"""
extern "C" __global__ void push(const float* __restrict__ u, float* __restrict__ v, int n) {
    int x = blockIdx.x * 64 + threadIdx.x, y = blockIdx.y * 4 + threadIdx.y, i = y * n + x;
    v[i] += .25f * (u[i - (x > 0)] + u[i + (x < n - 1)] + u[i - n * (y > 0)] + u[i + n * (y < n - 1)] - 4 * u[i]);
}
extern "C" __global__ void drift(float* __restrict__ u, const float* __restrict__ v, int n) {
    int i = (blockIdx.y * 4 + threadIdx.y) * n + blockIdx.x * 64 + threadIdx.x;
    u[i] += v[i];
}"""


def recorded() -> float:
    def work() -> None:
        push((4, 64), (64, 4), args)
        drift((4, 64), (64, 4), args)

    args = (random(256, 256), cp.zeros((256, 256), cp.float32), np.int32(256))
    push, drift = cp.RawKernel(WAVE, "push"), cp.RawKernel(WAVE, "drift")
    return timed(2000, work)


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
