"""Checks the benchmarks' kernels at their real sizes, and compares the results with those of an unchecked launch."""

import shutil
import subprocess
import sys
from pathlib import Path

from check_benchmarks import read_workload
from check_kernel import build

folder, scratch, *names = sys.argv[1:]
for source in [Path(folder, f"{name}.cl") for name in names] or sorted(Path(folder).glob("*.cl")):
    Path(scratch).mkdir(parents=True, exist_ok=True)
    workload = read_workload(source, Path(scratch))
    for producer in ("weft", "clang22-O2"):
        results = []
        for verb in ("run", "check"):
            module = build(producer, source, [], Path(scratch))
            subprocess.run(["spirv-run", verb, *module, *workload.words], check=True)
            results.append([path.read_bytes() for path in workload.outputs])
        if results[0] != results[1]:
            sys.exit(f"{source.stem} from {producer} gives another result with checks")
    shutil.rmtree(scratch)
