"""What each kernel of benchmarks/kernels computes, in NumPy and in double precision.

A function takes the kernel's buffers and scalars in order, and returns its `out` buffers.
"""

import math
from typing import Any

import numpy as np

Array = Any


def wide(array: Array) -> Array:
    return array.astype(np.float64)


def bitonic(_: Array, keys: Array) -> Array:
    return np.sort(keys.reshape(-1, 256))


def black_scholes(_call: Array, _put: Array, *inputs: Array) -> tuple[Array, Array]:
    spot, strike, years, rate, volatility = map(wide, inputs)
    normal_cdf = np.vectorize(lambda x: 0.5 * math.erfc(-x / math.sqrt(2)))
    spread = volatility * np.sqrt(years)
    d1 = (np.log(spot / strike) + (rate + volatility**2 / 2) * years) / spread
    discounted = strike * np.exp(-rate * years)
    call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread)
    return call, call - spot + discounted


def chacha(stream: Array, key: Array) -> Array:
    start = np.repeat(key[:, None], stream.size // 16, axis=1)
    start[12] = np.arange(start.shape[1])
    a, b, c, d = start.copy().reshape(4, 4, -1)

    def mix(total: Array, addend: Array, mixed: Array, bits: int) -> None:
        total += addend
        mixed ^= total
        mixed[:] = (mixed << bits) | (mixed >> (32 - bits))

    for turn in (-1, 1) * 10:
        for first, second in ((16, 12), (8, 7)):
            mix(a, b, d, first)
            mix(c, d, b, second)
        b, c, d = (np.roll(rows, turn * distance, axis=0) for distance, rows in enumerate((b, c, d), 1))
    return (np.concatenate((a, b, c, d)) + start).T


def convolution(_: Array, image: Array, weights: Array, width: Array, height: Array, radius: Array) -> Array:
    padded = np.pad(wide(image).reshape(height, width), radius, mode="edge")
    taps = np.ndenumerate(wide(weights).reshape(2 * radius + 1, -1))
    return sum(weight * padded[y:y + height, x:x + width] for (y, x), weight in taps)


def dot_grid_stride(partial: Array, a: Array, b: Array, n: Array) -> Array:
    return np.bincount(np.arange(n) // 256 % partial.size, a * b)


def gemm_naive(_: Array, a: Array, b: Array, n: Array) -> Array:
    return wide(a).reshape(n, n) @ wide(b).reshape(n, n)


gemm_tiled = gemm_naive


def gemv(_: Array, a: Array, x: Array, rows: Array, columns: Array) -> Array:
    return wide(a).reshape(rows, columns) @ wide(x)


def histogram(_: Array, pixels: Array) -> Array:
    return np.bincount(pixels, minlength=256)


def jacobi(_: Array, grid: Array, n: Array) -> Array:
    u = wide(grid).reshape(n, n)
    return np.pad(0.2 * (u[1:-1, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] + u[:-2, 1:-1] + u[2:, 1:-1]), 1)


def kmeans(_: Array, points: Array, centres: Array, n: Array, k: Array, dimensions: Array) -> Array:
    points = wide(points).reshape(n, dimensions)
    return np.argmin([((points - centre) ** 2).sum(axis=1) for centre in centres.reshape(k, dimensions)], axis=0)


def mandelbrot(counts: Array, limit: Array) -> Array:
    y, x = np.divmod(np.arange(counts.size), 1024)
    c = (-2 + 3 * x / 1024) + 1j * (-1.125 + 3 * y / 1024)
    result = np.full(counts.size, limit)
    active = np.arange(counts.size)
    z = np.zeros_like(c)
    for step in range(limit):
        inside = z.real**2 + z.imag**2 < 4
        result[active[~inside]] = step
        active, z, c = active[inside], z[inside], c[inside]
        z = z * z + c
    return result


def nbody(_: Array, bodies: Array, n: Array, softening: Array) -> Array:
    bodies = wide(bodies).reshape(n, 4)
    acceleration = np.zeros((n, 4))
    for body in bodies:
        offsets = body[:3] - bodies[:, :3]
        acceleration[:, :3] += offsets * (body[3] * ((offsets**2).sum(axis=1) + softening) ** -1.5)[:, None]
    return acceleration


def reduce_tree(partial: Array, values: Array, _n: Array) -> Array:
    return wide(values).reshape(partial.size, -1).sum(axis=1)


def saxpy_small(y: Array, x: Array, a: Array, _n: Array) -> Array:
    return y + a * wide(x)


def scan(_: Array, values: Array) -> Array:
    return np.cumsum(values.reshape(-1, 256), axis=1)


def softmax(_: Array, values: Array, columns: Array) -> Array:
    powers = np.exp(wide(values).reshape(-1, columns))
    return powers / powers.sum(axis=1, keepdims=True)


def spmv_csr(_: Array, starts: Array, columns: Array, values: Array, x: Array, rows: Array) -> Array:
    used = starts[rows]
    return np.bincount(np.repeat(np.arange(rows), np.diff(starts)), wide(values[:used]) * x[columns[:used]], rows)


def tone_map(_: Array, pixels: Array, exposure: Array) -> Array:
    colour = wide(pixels).reshape(-1, 4) * (exposure / 255)
    luminance = colour[:, :3] @ [0.2126, 0.7152, 0.0722]
    colour[:, :3] = (colour[:, :3] / (1 + luminance[:, None])) ** (1 / 2.2)
    return np.clip(np.rint(colour * 255), 0, 255)


def transpose(_: Array, values: Array, n: Array) -> Array:
    return values.reshape(n, n).T


def triad(_: Array, b: Array, c: Array, scale: Array) -> Array:
    return b + scale * wide(c)
