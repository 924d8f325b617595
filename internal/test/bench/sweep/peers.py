"""Reads jobs as JSON, and prints the seconds that CuPy and PyTorch take for each."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import cupy as cp
import cupyx.scipy.signal
import torch
import torch.nn.functional as F

WARM_UP = 0.1

Work = Callable[[], object]


def timed(work: Work) -> float:
    """The median of five samples of up to 5 ms each, after a warm-up."""
    work()  # which may compile
    times, calls, warm = [], 1, time.perf_counter() + WARM_UP
    while len(times) < 5:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        torch.cuda.synchronize()
        seconds = (time.perf_counter() - start) / calls
        calls = int(min(200, 1 + 0.005 / seconds))
        if start > warm:
            times.append(seconds)
    return statistics.median(times)


def tensor(shape: list[int], view: str) -> torch.Tensor:
    if view == "transposed":
        return torch.rand(*shape[:-2], shape[-1], shape[-2], device="cuda").mT
    if view == "sliced":
        return torch.rand(*shape[:-1], shape[-1] + 1, device="cuda")[..., 1:]
    return torch.rand(*shape, device="cuda")


def softmax(x: cp.ndarray) -> cp.ndarray:
    e = cp.exp(x - x.max(1, keepdims=True))
    return e / e.sum(1, keepdims=True)


def standard(x: cp.ndarray, axis: int) -> cp.ndarray:
    return (x - x.mean(axis, keepdims=True)) / cp.sqrt(x.var(axis, keepdims=True) + 1e-5)


def nearest(x: cp.ndarray, c: cp.ndarray) -> cp.ndarray:
    return ((c * c).sum(1) - 2 * (x @ c.T)).argmin(1)


def k_means(x: cp.ndarray, c: cp.ndarray) -> cp.ndarray:
    members = (cp.arange(len(c))[:, None] == nearest(x, c)).astype(cp.float32)
    return members @ x / cp.maximum(members.sum(1, keepdims=True), 1)


def torch_k_means(t: torch.Tensor, c: torch.Tensor) -> torch.Tensor:
    labels = torch.addmm((c * c).sum(1), t, c.T, alpha=-2).argmin(1)
    return torch.zeros_like(c).index_add_(0, labels, t) / torch.bincount(labels, minlength=len(c)).clamp(min=1)[:, None]


def convolve(x: cp.ndarray, w: cp.ndarray) -> cp.ndarray:
    if len(w) == 1:
        return cp.convolve(x[0], w[0], "valid")
    return cupyx.scipy.signal.convolve2d(x, w, "valid")


def peers(job: dict[str, Any]) -> tuple[Work, Work]:
    op, axis, n = job["Op"], job["Axis"], job["Number"]
    tensors = [tensor(i["Shape"], i["View"]) for i in job["Inputs"]]
    t, u = tensors[0], tensors[-1]
    if op == "matmul64":
        t, u = t.double(), u.double()
    elif op.startswith("fft"):
        t = torch.complex(t, u)
    elif op == "take":
        u = (u * t.shape[axis]).int().clamp(max=t.shape[axis] - 1)
    elif op in ("scatter-add", "bincount"):
        t = (t * n).int().clamp(max=n - 1)
    x, y, k = cp.from_dlpack(t), cp.from_dlpack(u), min(10, t.shape[-1])
    return {
        "sub": (lambda: x - y, lambda: t - u),
        "tanh-of-product": (lambda: cp.tanh(x * y), lambda: torch.tanh(t * u)),
        "sum": (lambda: x.sum(axis), lambda: t.sum(axis)),
        "mean": (lambda: x.mean(axis), lambda: t.mean(axis)),
        "argmax": (lambda: x.argmax(axis), lambda: t.argmax(axis)),
        "var": (lambda: x.var(axis), lambda: t.var(axis, correction=0)),
        "norm": (lambda: cp.linalg.norm(x, axis=axis), lambda: torch.linalg.vector_norm(t, dim=axis)),
        "cumsum": (lambda: x.cumsum(axis), lambda: t.cumsum(axis)),
        "sort": (lambda: cp.sort(x), lambda: t.sort(stable=True)),
        "argsort": (lambda: cp.argsort(x), lambda: t.argsort(stable=True)),
        "topk": (lambda: cp.argsort(x)[..., -k:], lambda: t.topk(k)),
        "median": (lambda: cp.median(x, axis=-1), lambda: t.median(-1)),
        "filter": (lambda: x[x < 0.3], lambda: t[t < 0.3]),
        "take": (lambda: x.take(y, axis), lambda: t.index_select(axis, u)),
        "scatter-add": (lambda: cp.add.at(cp.zeros(n, cp.float32), x, y), lambda: torch.zeros(n, device="cuda").index_add_(0, t, u)),
        "histogram": (lambda: cp.histogram(x, n, (0, 1)), lambda: torch.histc(t, n, 0, 1)),
        "bincount": (lambda: cp.bincount(x, minlength=n), lambda: torch.bincount(t, minlength=n)),
        "matmul": (lambda: x @ y, lambda: t @ u),
        "matmul64": (lambda: x @ y, lambda: t @ u),
        "convolve": (lambda: convolve(x, y), lambda: F.conv2d(t[None, None], u[None, None])),
        "fft": (lambda: cp.fft.fft(x), lambda: torch.fft.fft(t)),
        "fft2": (lambda: cp.fft.fft2(x), lambda: torch.fft.fft2(t)),
        "softmax": (lambda: softmax(x), lambda: torch.softmax(t, 1)),
        "layer-norm": (lambda: standard(x, 1), lambda: F.layer_norm(t, t.shape[1:])),
        "standardise": (lambda: standard(x, 0), lambda: F.batch_norm(t, None, None, training=True)),
        "nearest": (lambda: nearest(x, y), lambda: torch.addmm((u * u).sum(1), t, u.T, alpha=-2).argmin(1)),
        "k-means": (lambda: k_means(x, y), lambda: torch_k_means(t, u)),
    }[op]


def main() -> None:
    torch.backends.cudnn.allow_tf32 = False
    seconds = {}
    for name, job in json.load(sys.stdin).items():
        seconds[name] = [timed(work) for work in peers(job)]
        cp.get_default_memory_pool().free_all_blocks()
        torch.cuda.empty_cache()
    json.dump(seconds, sys.stdout)


main()
