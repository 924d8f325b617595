"""Times the CUDA peers for the rows named on the command line, and prints their seconds as JSON."""

import json
import statistics
import sys
import time
import traceback
from functools import cache
from pathlib import Path

import cupy as cp
import cupyx.scipy.sparse as cusparse
import numpy as np
import torch
from cupyx.scipy.sparse.linalg import cg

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


@cache
def module() -> cp.RawModule:
    return cp.RawModule(code=Path(__file__).with_name("peers.cu").read_text())


def cuda(name: str) -> cp.RawKernel:
    return module().get_function(name)


def saxpy():
    x, y, z = (torch.rand(SIDE, SIDE, device="cuda") for _ in range(3))
    return timed(20, lambda: torch.add(y, x, alpha=2, out=z))


def stencil(side=SIDE):
    x, z, kernel = random(side, side), random(side, side), cuda("stencil")
    return timed(20, lambda: kernel(((side + 63) // 64, (side + 3) // 4), (64, 4), (x, z, np.int32(side))))


def stencil_odd():
    return stencil(SIDE - 3)


def volume(side: int = 512) -> float:
    u, v, kernel = random(side, side, side), random(side, side, side), cuda("volume")
    return timed(20, lambda: kernel(((side + 63) // 64, (side + 3) // 4, side), (64, 4), (u, v, np.int32(side))))


def volume_odd() -> float:
    return volume(509)


def lattice(side: int = 256) -> float:
    f, g, kernel = 0.05 + 0.01 * random(19, side, side, side), random(19, side, side, side), cuda("collide")
    return timed(10, lambda: kernel(((side + 127) // 128, side, side), (128,), (f, g, np.int32(side), np.float32(1.2))))


def deposit(name: str = "cloud") -> float:
    def work() -> None:
        mass.fill(0)
        kernel((1 << 18,), (256,), (positions, mass, np.int32(1024)))

    positions, mass, kernel = 1023.99 * random(1 << 26, 2), random(1024, 1024), cuda(name)
    return timed(5, work)


def deposit_nearest() -> float:
    return deposit("nearest")


def recorded() -> float:
    def work() -> None:
        push((4, 64), (64, 4), args)
        drift((4, 64), (64, 4), args)

    args = (random(256, 256), cp.zeros((256, 256), cp.float32), np.int32(256))
    push, drift = cuda("push"), cuda("drift")
    return timed(2000, work)


def stepped(name: str, side: int, *fields: cp.ndarray) -> float:
    """The seconds for a step of a kernel that reads the first half of its fields and writes the second."""

    def work() -> None:
        kernel(groups, (64, 4), there)
        kernel(groups, (64, 4), back)

    kernel, groups = cuda(name), ((side + 63) // 64, (side + 3) // 4)
    spares = tuple(f.copy() for f in fields)
    there, back = (*fields, *spares, np.int32(side)), (*spares, *fields, np.int32(side))
    return timed(10 if side > 2048 else 1000, work) / 2


def heat(side: int = SIDE, name: str = "heat") -> float:
    return stepped(name, side, random(side, side))


def heat_odd() -> float:
    return heat(SIDE - 3)


def heat_wrap() -> float:
    return heat(SIDE, "heat_wrap")


def heat_wrap_odd() -> float:
    return heat(SIDE - 3, "heat_wrap")


def heat_2048() -> float:
    return heat(2048)


def heat_512() -> float:
    return heat(512)


def heat_doubles() -> float:
    return stepped("heat_doubles", 8192, random(8192, 8192).astype(cp.float64))


def heat_volume() -> float:
    return volume()


def several_steps(name: str, steps: int, groups: tuple[int, int], threads: tuple[int, ...]) -> float:
    """The seconds for a step of heat by a kernel that takes several, which is first compared with the plain one."""
    u, v, kernel = random(SIDE, SIDE), random(SIDE, SIDE), cuda(name)
    kernel(groups, threads, (u, v, np.int32(SIDE)))
    want, spare = u.copy(), u.copy()
    for _ in range(steps):
        cuda("heat")((SIDE // 64, SIDE // 4), (64, 4), (want, spare, np.int32(SIDE)))
        want, spare = spare, want
    cp.testing.assert_allclose(cp.abs(v - want).max(), 0, atol=1e-5)
    return timed(10, lambda: kernel(groups, threads, (u, v, np.int32(SIDE)))) / steps


def heat_tiled() -> float:
    return several_steps("heat_tiled", 6, (-(-SIDE // 116), -(-SIDE // 68)), (128, 4))


def heat_marched() -> float:
    return several_steps("heat_marched", 12, (-(-SIDE // 104), SIDE // 128), (32,))


def life() -> float:
    return stepped("life", 8192, (random(8192, 8192) < 0.3).astype(cp.uint8))


def gray_scott() -> float:
    return stepped("gray_scott", 8192, random(8192, 8192), 0.3 * random(8192, 8192))


def wave() -> float:
    def work() -> None:
        kernel((128, 2048), (64, 4), (u, before, speed, np.int32(8192)))
        kernel((128, 2048), (64, 4), (before, u, speed, np.int32(8192)))

    u, speed, kernel = random(8192, 8192), 0.5 * random(8192, 8192), cuda("wave")
    before = u.copy()
    return timed(10, work) / 2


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


def signed(*shape: int) -> cp.ndarray:
    return 2 * random(*shape) - 1


def solve(batch: int = 1, n: int = 4096) -> float:
    a, y = signed(batch, n, n) + 2 * n**0.5 * cp.eye(n, dtype=cp.float32)[::-1], signed(batch, n, 1)
    if batch == 1:  # a batch would take a slower route
        a, y = a[0], y[0]
    return timed(1, lambda: cp.linalg.solve(a, y))


def solve_odd() -> float:
    return solve(1, 1501)


def solve_tiny() -> float:
    return solve(100_000, 8)


def solve_small() -> float:
    return solve(5000, 50)


def symmetric(n: int, diagonal: float) -> cp.ndarray:
    a = signed(n, n)
    return cp.triu(a) + cp.triu(a, 1).T + diagonal * cp.eye(n, dtype=cp.float32)


def cholesky() -> float:
    a = symmetric(4096, 128)
    return timed(1, lambda: cp.linalg.cholesky(a))


def qr(rows: int = 1 << 20, columns: int = 64) -> float:
    a = signed(rows, columns)
    return timed(1, lambda: cp.linalg.qr(a))


def qr_square() -> float:
    return qr(2001, 2001)


def eigen() -> float:
    a = symmetric(1024, 0)
    return timed(1, lambda: cp.linalg.eigh(a))


def svd() -> float:
    a = signed(1024, 1024)
    return timed(1, lambda: cp.linalg.svd(a, full_matrices=False))


def csr(lengths: cp.ndarray, columns: cp.ndarray, values: cp.ndarray) -> cusparse.csr_matrix:
    starts = cp.concatenate([cp.zeros(1, cp.int64), cp.cumsum(lengths)]).astype(cp.int32)
    m = cusparse.csr_matrix((values.astype(cp.float32), columns.astype(cp.int32), starts), shape=(lengths.size, lengths.size))
    m.sum_duplicates()
    return m


def grid(side: int) -> cusparse.csr_matrix:
    i = cp.arange(side * side)[:, None]
    x, y = i % side + cp.array([0, -1, 0, 1, 0]), i // side + cp.array([-1, 0, 0, 0, 1])
    inside = (x >= 0) & (x < side) & (y >= 0) & (y < side)
    return csr(inside.sum(axis=1), (y * side + x)[inside], cp.broadcast_to(cp.array([-1, -1, 4, -1, -1]), inside.shape)[inside])


def web(rows: int, uneven: bool) -> cusparse.csr_matrix:
    lengths = (2.2 * (rows / (1 + cp.arange(rows) * 40503 % rows)) ** 0.8).astype(cp.int64) if uneven else cp.full(rows, 10)
    count = int(lengths.sum())
    return csr(lengths, cp.arange(count) * 2654435761 % rows, cp.ones(count))


def product(m: cusparse.csr_matrix) -> float:
    x = random(m.shape[1])
    return timed(10, lambda: m @ x)


def sparse() -> float:
    return product(grid(4096))


def sparse_even() -> float:
    return product(web(1 << 22, False))


def sparse_uneven() -> float:
    return product(web(1 << 22, True))


def gradients() -> float:
    m = grid(1024)
    y = m @ random(m.shape[1])
    return timed(1, lambda: cg(m, y, rtol=1e-4))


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
            try:
                seconds[key] = peer()
            except Exception:  # the row then has no peer, and the others keep theirs
                traceback.print_exc()
            cp.get_default_memory_pool().free_all_blocks()
            torch.cuda.empty_cache()
    json.dump(seconds, sys.stdout)


main()
