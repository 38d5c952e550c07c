"""Runs the benchmarks' kernels from source and from clang 22 at -O0 and -O2, on each path, against references.py."""

import shutil
import sys
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

import references
from check_kernel import PATHS, LegFailure, build, run_leg
from references import Array

DTYPES = {"f32": "<f4", "f64": "<f8", "i32": "<i4", "u32": "<u4", "u64": "<u8", "i8": "i1", "u8": "u1"}


@dataclass
class Workload:
    """A launch, as the `//!` lines of a kernel describe it."""

    words: list[str] = field(default_factory=list)  # for spirv-run
    inputs: list[Array] = field(default_factory=list)  # the buffers and scalars, for the reference
    outputs: list[Path] = field(default_factory=list)
    limits: dict[str, float] = field(default_factory=lambda: {"tolerance": 1e-5, "slack": 0, "outliers": 0})


def generate(random: np.random.Generator, type_name: str, count: str, fill: str = "", *bounds: str) -> Array:
    if not fill:
        return np.zeros(int(count), DTYPES[type_name])
    values: Array = random.uniform(float(bounds[0]), float(bounds[1]), int(count)).astype(DTYPES[type_name])
    return values if fill == "random" else (np.cumsum(values) - values).astype(values.dtype)


def read_workload(source: Path, scratch: Path) -> Workload:
    workload = Workload()
    random = np.random.default_rng(1)
    index = 0
    for line in source.read_text(encoding="utf-8").splitlines():
        if not line.startswith("//!"):
            continue
        _, key, *rest = line.split()
        if key in ("global", "local"):
            workload.words += [f"--{key}", ",".join(rest)]
        elif key in workload.limits:
            workload.limits[key] = float(rest[0])
        elif key == "scratch":
            workload.words.append(f"{index}:{rest[1]}x{rest[0]}")
        elif key == "value":
            workload.words.append(f"{index}={rest[1]}")
            workload.inputs.append(np.array(rest[1]).astype(DTYPES[rest[0]]))
        else:
            workload.inputs.append(generate(random, *rest))
            np.save(scratch / f"{index}.npy", workload.inputs[-1])
            workload.words.append(f"{index}=@{scratch}/{index}.npy")
        if key == "out":
            workload.outputs.append(scratch / f"{index}.out.npy")
            workload.words += ["--output", f"{index}=@{workload.outputs[-1]}"]
        index += key in ("in", "out", "scratch", "value")
    return workload


def share_wrong(actual: Array, expected: Array, limits: dict[str, float]) -> float:
    allowed = limits["slack"]
    if actual.dtype.kind == "f":
        allowed = limits["tolerance"] * (np.abs(expected) + np.abs(expected).mean())
    return 1 - float(np.mean(np.abs(actual - expected) <= allowed))


def check(source: Path, scratch: Path) -> list[str]:
    """Returns what went wrong. The files stay if anything did, so that the leg can be run again."""
    scratch.mkdir(parents=True, exist_ok=True)
    workload = read_workload(source, scratch)
    results = getattr(references, source.stem)(*workload.inputs)
    expected = [np.ravel(result).astype(np.float64) for result in (results if type(results) is tuple else [results])]
    failures = []
    for producer in ("clang22-O2", "clang22-O0", "weft"):
        module = build(producer, source, [], scratch)
        for settings in PATHS:
            try:
                leg, _ = run_leg(module, workload.words, settings)
            except LegFailure as failure:
                failures.append(f"{source.stem}: {failure}")
                continue
            for path, wanted in zip(workload.outputs, expected, strict=True):
                if (share := share_wrong(np.load(path), wanted, workload.limits)) > workload.limits["outliers"]:
                    failures.append(f"{source.stem}: {share:.4%} of {path.name} is wrong after\n  {leg}")
                path.unlink()
    if not failures:
        shutil.rmtree(scratch)
    return failures


def main() -> None:
    folder, scratch, *names = sys.argv[1:]
    sources = [Path(folder, f"{name}.cl") for name in names] or sorted(Path(folder).glob("*.cl"))
    failures = [failure for source in sources for failure in check(source, Path(scratch, source.stem))]
    sys.exit("\n".join(failures) or (None if sources else "there are no kernels"))


if __name__ == "__main__":
    main()
