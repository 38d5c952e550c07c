#!/usr/bin/env python3
"""Derives the polynomials and split constants of the math library.

    builtins/lane/coefficients.py | clang-format-22 > builtins/lane/Coefficients.h

Each polynomial minimizes the largest weighted error on a grid, by Remez's exchange. Its coefficients are rounded one
at a time, lowest first, and the rest are fitted again to make up for each rounding.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal, getcontext, localcontext
from itertools import groupby

Function = Callable[[Decimal], Decimal]
Point = tuple[Decimal, Decimal, Decimal]  # An argument, the value wanted there, and the weight of an error there.

getcontext().prec = 80
GRID_POINTS = 500
ONE = Decimal(1)


def series(term: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """Sums terms, of which the k-th is ratio(k) times the one before, until they no longer count."""
    total, index = Decimal(0), 0
    while total + term != total:
        index += 1
        total, term = total + term, term * ratio(index)
    return total


def sin(x: Decimal) -> Decimal:
    return series(x, lambda k: -x * x / (2 * k * (2 * k + 1)))


def cos(x: Decimal) -> Decimal:
    return series(ONE, lambda k: -x * x / (2 * k * (2 * k - 1)))


def sinh(x: Decimal) -> Decimal:
    return (x.exp() - (-x).exp()) / 2


def cosh(x: Decimal) -> Decimal:
    return (x.exp() + (-x).exp()) / 2


def atan(x: Decimal) -> Decimal:
    return series(x / (1 + x * x), lambda k: 2 * k * x * x / ((2 * k + 1) * (1 + x * x)))


def asin(x: Decimal) -> Decimal:
    return atan(x / (1 - x * x).sqrt())


def atanh(x: Decimal) -> Decimal:
    return ((1 + x) / (1 - x)).ln() / 2


PI = 4 * atan(ONE)
LN2 = Decimal(2).ln()
LN10 = Decimal(10).ln()


def erf(x: Decimal) -> Decimal:
    return series(x, lambda k: 2 * x * x / (2 * k + 1)) * (-x * x).exp() * 2 / PI.sqrt()


def erfc_root(x: Decimal) -> Decimal:
    return (-(1 - erf(x)).ln() / 8).exp() - 1


def scaled_erfc(x: Decimal) -> Decimal:
    """exp(x^2) erfc(x). Far out, where 1 - erf(x) cancels, a continued fraction converges quickly."""
    if x < 8:
        return (1 - erf(x)) * (x * x).exp()
    denominator = x
    for k in range(100, 0, -1):
        denominator = x + k / (2 * denominator)
    return 1 / (PI.sqrt() * denominator)


@dataclass(frozen=True)
class Format:
    name: str
    precision: int
    suffix: str

    def round(self, value: Decimal, bits: int | None = None) -> Decimal:
        with localcontext() as context:
            context.prec = 200
            unit = Decimal(2) ** (math.frexp(value)[1] - (bits or self.precision))
            return (value / unit).to_integral_value() * unit

    def array(self, name: str, values: list[Decimal]) -> str:
        def literal(value: Decimal) -> str:
            digits, exponent = float(value).hex().split("p")
            return f"{digits.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"

        return f"static constexpr {self.name} {name}[] = {{{', '.join(map(literal, values))}}};"


FLOAT = Format("float", 24, "F")
DOUBLE = Format("double", 53, "")


@dataclass(frozen=True)
class Fit:
    """The polynomial P that makes `offset(x) + factor(x) P(variable(x))` relatively closest to `function(x)`."""

    name: str
    formula: str
    terms: int
    interval: tuple[float, float]
    function: Function
    offset: Function = lambda x: Decimal(0)
    factor: Function = lambda x: ONE
    variable: Function = lambda x: x
    importance: Function = lambda x: ONE  # How much of a relative error here reaches the final result.

    def points(self) -> list[Point]:
        low, high = self.interval
        result = []
        for index in range(GRID_POINTS):
            x = Decimal(low + (high - low) * math.sin(math.pi / 2 * (index + 0.5) / GRID_POINTS) ** 2)
            value, factor = self.function(x), self.factor(x)
            weight = abs(factor / value) * self.importance(x)
            result.append((self.variable(x), (value - self.offset(x)) / factor, weight))
        return result


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Gauss-Jordan elimination. The last column is the right-hand side."""
    for column in range(len(rows)):
        rows[column:] = sorted(rows[column:], key=lambda row: -abs(row[column]))
        pivot = [entry / rows[column][column] for entry in rows[column]]
        rows = [[entry - row[column] * other for entry, other in zip(row, pivot)] for row in rows]
        rows[column] = pivot
    return [row[-1] for row in rows]


def weighted_error(coefficients: list[Decimal], point: Point) -> Decimal:
    x, wanted, weight = point
    value = Decimal(0)
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return (value - wanted) * weight


def alternating_peaks(errors: list[Decimal], count: int) -> list[int]:
    """Where the error is largest between changes of its sign. Spare peaks go at an end, or in pairs."""
    def size(index: int) -> Decimal:
        return abs(errors[index])

    peaks = [max(run, key=size) for _, run in groupby(range(len(errors)), key=lambda index: errors[index] > 0)]
    while len(peaks) > count:
        ends = [peaks[0], peaks[-1]]
        smallest = min(ends if len(peaks) == count + 1 else peaks, key=size)
        place = peaks.index(smallest)
        if smallest not in ends:
            peaks.remove(min(peaks[place - 1], peaks[place + 1], key=size))
        peaks.remove(smallest)
    return peaks


def minimax(points: list[Point], terms: int) -> list[Decimal]:
    reference = [(2 * index + 1) * len(points) // (2 * terms + 2) for index in range(terms + 1)]
    for _ in range(100):
        rows = [[x**power for power in range(terms)] + [(-1) ** row / weight, wanted]
                for row, (x, wanted, weight) in enumerate(points[index] for index in reference)]
        *coefficients, level = solve(rows)
        errors = [weighted_error(coefficients, point) for point in points]
        if max(abs(error) for error in errors) <= abs(level) * Decimal("1.001"):
            return coefficients
        reference = alternating_peaks(errors, terms + 1)
    raise ArithmeticError("the exchange does not converge")


def polynomial(fit: Fit, real: Format) -> str:
    points = remaining = fit.points()
    coefficients: list[Decimal] = []
    for terms in range(fit.terms, 0, -1):
        lowest = real.round(minimax(remaining, terms)[0])
        coefficients.append(lowest)
        remaining = [(x, (wanted - lowest) / x, weight * abs(x)) for x, wanted, weight in remaining]
    error = max(abs(weighted_error(coefficients, point)) for point in points)
    low, high = fit.interval
    comment = f"/// {fit.formula} on [{low:.3g}, {high:.3g}], within 2^{math.log2(error):.1f}"
    return f"{comment}\n{real.array(fit.name, coefficients)}"


def fits(real: Format) -> Iterator[Fit]:
    def pick(for_float: int, for_double: int) -> int:
        return for_float if real is FLOAT else for_double

    def around_zero(radius: float) -> tuple[float, float]:
        return -radius, radius

    def square(x: Decimal) -> Decimal:
        return x * x

    def odd(name: str, terms: int, end: float, function: Function) -> Fit:
        return Fit(name, "x + x^3 P(x^2)", terms, (0, end), function, lambda x: x, lambda x: x**3, square)

    def even(name: str, terms: int, end: float, function: Function) -> Fit:
        return Fit(name, "1 + x^2 P(x^2)", terms, (0, end), function, lambda x: ONE, square, square)

    def power(name: str, terms: int, base: Decimal) -> Fit:
        return Fit(name, "1 + x P(x)", terms, around_zero(0.3467 / float(base.ln())), lambda x: (x * base.ln()).exp(),
                   lambda x: ONE, lambda x: x)

    yield power("exp", pick(6, 11), ONE.exp())
    yield power("exp2", pick(6, 11), Decimal(2))
    yield power("exp10", pick(6, 11), Decimal(10))
    yield Fit("expm1", "x + x^2 P(x)", pick(5, 10), around_zero(0.3467), lambda x: x.exp() - 1, lambda x: x, square)
    yield odd("sinh", pick(2, 5), 0.3467, sinh)
    yield even("cosh", pick(3, 5), 0.3467, cosh)

    yield Fit("log2Ratio", "log2((1 + x) / (1 - x)) = 2x / ln 2 + x^3 P(x^2)", pick(4, 9), (0, 0.2),
              lambda x: 2 * atanh(x) / LN2, lambda x: 2 * x / LN2, lambda x: x**3, square)
    yield Fit("reciprocalCbrt", "P(x)", 6, (0.75, 1.5), lambda x: (-x.ln() / 3).exp())

    yield odd("sin", pick(3, 6), 0.79, sin)
    yield even("cos", pick(4, 7), 0.79, cos)
    yield Fit("sinpi", "x P(x^2)", pick(5, 9), (0, 0.5), lambda x: sin(PI * x), factor=lambda x: x, variable=square)
    yield odd("asin", pick(5, 12), 0.5, asin)
    yield odd("atan", pick(8, 19), 1, atan)

    yield Fit("erf", "erfc(x)^(-1/8) - 1 = x P(x)", pick(8, 21), (0, pick(4, 6)), erfc_root, factor=lambda x: x,
              importance=lambda x: 8 * (1 / erf(x) - 1) / (1 + 1 / erfc_root(x)))
    yield Fit("erfc", "exp(x^2) erfc x = t (1 + (1 - t) P(t - 1/2)), t = 3 / (3 + x),", pick(8, 21), (0, pick(11, 28)),
              scaled_erfc, lambda x: 3 / (3 + x), lambda x: 3 * x / (3 + x) ** 2, lambda x: 3 / (3 + x) - ONE / 2)

    if real is DOUBLE:
        yield Fit("logRatio", "log((1 + x) / (1 - x)) = 2x + x^3 P(x^2)", 7, (0, 0.2),
                  lambda x: 2 * atanh(x), lambda x: 2 * x, lambda x: x**3, square)
        return
    yield Fit("log1p", "x + x^2 P(x)", 9, (-0.25, 0.5), lambda x: (1 + x).ln(), lambda x: x, square)
    yield power("nativeExp2", 4, Decimal(2))
    yield Fit("nativeLog2", "log2(1 + x) = x P(x)", 6, (-0.25, 0.5), lambda x: (1 + x).ln() / LN2, factor=lambda x: x)
    yield odd("nativeSin", 3, 1.575, sin)
    yield odd("nativeTan", 4, 0.79, lambda x: sin(x) / cos(x))


def split(name: str, value: Decimal, real: Format, widths: list[int]) -> str:
    parts: list[Decimal] = []
    for width in widths:
        parts.append(real.round(value - sum(parts), width))
    return f"/// A sum of parts with {', '.join(map(str, widths))} bits\n{real.array(name, parts)}"


def members(real: Format) -> Iterator[str]:
    full = real.precision
    short = full - 11  # Its product with any exponent is exact.
    yield split("ln2", LN2, real, [short, full])
    yield split("log10Of2", LN2 / LN10, real, [short, full])
    yield split("twoOverLn2", 2 / LN2, real, [full, full])
    yield split("halfPi", PI / 2, real, [full, full, full])
    if real is FLOAT:
        yield split("nativePi", PI, real, [8, full])
    for fit in fits(real):
        yield polynomial(fit, real)


def main() -> None:
    print("#pragma once\n\n// Written by coefficients.py. Polynomials have their lowest coefficient first.\n")
    print("namespace weft::lane {\n\ntemplate <class Real> struct Coefficients;\n")
    for real in FLOAT, DOUBLE:
        print(f"template <> struct Coefficients<{real.name}> {{", *members(real), "};\n", sep="\n")
    print("} // namespace weft::lane")


if __name__ == "__main__":
    main()
