#!/usr/bin/env python3
"""Times `spirv-run check` beside Oclgrind's race detector, on the kernels of kernels/ at sizes that Oclgrind can finish.

    check_speed.py build/bin/spirv-run [KERNEL...]

Each time is that of a whole process, which builds the source and launches once. dot_grid_stride and softmax are left
out, since Oclgrind lacks work-group functions.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
LAUNCHES = {
    "bitonic": "8Kxu32 8Kxu32=random --global 8K --local 256",
    "black_scholes": "64Kxf32 64Kxf32 64Kxf32=random:5:30 64Kxf32=random:1:100 64Kxf32=random:1:9 0.02 0.3 --global 64K",
    "chacha": "64Kxu32 16xu32=random --global 4K",
    "convolution": "8Kxf32 8Kxf32=random 49xf32=random 128 64 3 --global 128,64",
    "gemm_naive": "9216xf32 9216xf32=random 9216xf32=random 96 --global 96,96 --local 16,16",
    "gemm_tiled": "9216xf32 9216xf32=random 9216xf32=random 96 --global 96,96 --local 16,16",
    "gemv": "1000xf32 500000xf32=random 500xf32=random 1000 500 --global 1024 --local 64",
    "histogram": "256xu32 512Kxu8=random --global 32K --local 256",
    "jacobi": "147456xf32 147456xf32=random 384 --global 384,384 --local 32,8",
    "kmeans": "2Kxi32 32Kxf32=random 512xf32=random 2048 32 16 --global 2K --local 256",
    "mandelbrot": "27648xi32 256 --global 192,144",
    "nbody": "2Kxf32 2Kxf32=random:0.1:10 512 0.01 --global 512 --local 128",
    "reduce_tree": "256xf32 64Kxf32=random 256xf32 65536 --global 64K --local 256",
    "saxpy_small": "50000xf32=random 50000xf32=random 0.001 50000 --global 50176 --local 256",
    "scan": "32Kxu32 32Kxu32=random:0:100 --global 32K --local 256",
    "spmv_csr": "16Kxf32 16385xi32=@STARTS 320Kxi32=random:0:16384 320Kxf32=random 16Kxf32=random 16384"
                " --global 16K --local 128",
    "tone_map": "512Kxu8 512Kxu8=random 1.7 --global 512,256",
    "transpose": "147456xf32 147456xf32=random 384 --global 384,384 --local 16,16",
    "triad": "256Kxf32 256Kxf32=random 256Kxf32=random 0.4 --global 256K",
}


def seconds(command: list[str], settings: dict[str, str]) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)
    if result.returncode != 0 or result.stderr:
        sys.exit(f"{' '.join(command)}\n{result.stderr[:2000]}")
    return time.perf_counter() - start


def main() -> None:
    tool, *names = sys.argv[1:]
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "oclgrind.icd").write_text(OCLGRIND + "\n", encoding="utf-8")
        starts = Path(folder, "starts")
        starts.write_bytes(b"".join((20 * row).to_bytes(4, "little") for row in range(16385)))
        for name in names or LAUNCHES:
            words = [str(Path(__file__).parent / "kernels" / f"{name}.cl")]
            words += [word.replace("STARTS", str(starts)) for word in LAUNCHES[name].split()]
            ours = seconds([tool, "check", *words], {})
            theirs = seconds([tool, "run", *words, "--device", "oclgrind"],
                             {"OCL_ICD_VENDORS": folder, "OCLGRIND_DATA_RACES": "1"})
            ratios.append(theirs / ours)
            print(f"{name:16} {ours:7.3f} s {theirs:7.2f} s {ratios[-1]:6.0f}x", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.0f}x")


if __name__ == "__main__":
    main()
