"""Runs records.cl for a table of steps: check_records.py PREFIX CHECK-KERNEL-COMMAND..."""

import subprocess
import sys
from collections.abc import Callable
from typing import Any

import numpy

TYPES = {"float4": ("float32", "f32", 4), "int2": ("int32", "i32", 2), "double8": ("float64", "f64", 8),
         "float16": ("float32", "f32", 16), "char16": ("int8", "i8", 16), "long2": ("int64", "i64", 2)}
X = numpy.arange(70)
ROWS = 6
SWAPPED = [1, 0, 3, 2]

# The type, the step in OpenCL C and in NumPy, and any other macro with its value for each work-item.
CASES: list[tuple[str, str, Callable[..., Any], dict[str, tuple[str, Any]]]] = [
    ("float4", "s*2+a*b", lambda s, a, b, k: s * 2 + a * b, {}),
    ("float4", "s+a*k", lambda s, a, b, k: s + a * k, {}),
    ("double8", "s-a*b", lambda s, a, b, k: s - a * b, {}),
    ("int2", "max(s,a)^b", lambda s, a, b, k: numpy.maximum(s, a) ^ b, {}),
    ("float4", "s+a*b.yxwz", lambda s, a, b, k: s + a * b[:, SWAPPED], {}),
    ("float4", "(s+a).yxwz", lambda s, a, b, k: (s + a)[:, SWAPPED], {}),
    ("float4", "s+a*b.x", lambda s, a, b, k: s + a * b[:, :1], {}),
    ("float4", "s+a*x", lambda s, a, b, k: s + a * X[:, None], {}),
    ("float4", "s+a*(T)(1,2,3,4)", lambda s, a, b, k: s + a * [1, 2, 3, 4], {}),
    ("float4", "s+a*b", lambda s, a, b, k: s + a * b, {"ROWS": ("x%7", X % 7)}),
    ("float4", "s+a*b", lambda s, a, b, k: s + a * b, {"COLUMN": ("(x+k)%70", X)}),
    ("float16", "s+a*x", lambda s, a, b, k: s + a * X[:, None], {"COLUMN": ("(x+k)%70", X)}),
    ("char16", "min(s,a)+b", lambda s, a, b, k: numpy.minimum(s, a) + b, {"COLUMN": ("(x+k)%70", X)}),
    ("float4", "s+a*second[k*70]", lambda s, a, b, k: s + a * b[0], {}),
    ("float4", "rows>k+2?s+a:s*2-b", lambda s, a, b, k: s + a if k + 2 < ROWS else s * 2 - b, {}),
    # The members of one record lead to other records.
    ("long2", "s+(second+k*70)[(a&7).x]*(second+k*70)[(a&7).y]",
     lambda s, a, b, k: s + b[a[:, 0] & 7] * b[a[:, 1] & 7], {}),
]


def main() -> None:
    prefix, command = sys.argv[1], sys.argv[2:]
    for number, (name, text, step, macros) in enumerate(CASES):
        dtype, short, members = TYPES[name]
        first, second = numpy.random.default_rng(number).integers(-9, 9, (2, ROWS, 70, members)).astype(dtype)
        rows = macros.get("ROWS", ("", numpy.full(70, ROWS)))[1]
        sums = first[0]
        for k in range(ROWS):
            columns = (X + k) % 70 if "COLUMN" in macros else X
            stepped = step(sums, first[k, columns], second[k], k)
            sums = numpy.where(k < rows[:, None], stepped, sums)

        files = [f"{prefix}-{number}-{role}.npy" for role in ("first", "second", "wanted")]
        numpy.save(files[0], first)
        numpy.save(files[1], second)
        defines = [f"-DT={name}", f"-DSTEP={text}", *(f"-D{macro}=({value[0]})" for macro, value in macros.items())]
        for skip in (-1, 1):
            numpy.save(files[2], numpy.where(X[:, None] % 5 == skip, 0, sums).astype(dtype))
            subprocess.run([*command, *defines, f"70x{members}x{short}", "@" + files[0], "@" + files[1], f"rows={ROWS}",
                            f"skip={skip}", "--global", "70", "--expect", "out=@" + files[2]], check=True)


if __name__ == "__main__":
    main()
