#!/usr/bin/env python3
"""Times `spirv-run check` beside Oclgrind's race detector, on the kernels of kernels/ at sizes that it can finish.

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
ROWS = 64 << 10  # Of the sparse matrix, with 20 elements each.
LAUNCHES = {
    "bitonic": "64Kxu32 64Kxu32=random --global 64K --local 256",
    "black_scholes": "512Kxf32 512Kxf32 512Kxf32=random:5:30 512Kxf32=random:1:100 512Kxf32=random:1:9"
                     " 0.02 0.3 --global 512K",
    "chacha": "512Kxu32 16xu32=random --global 32K",
    "convolution": "40Kxf32 40Kxf32=random 49xf32=random 256 160 3 --global 256,160",
    "gemm_naive": "16Kxf32 16Kxf32=random 16Kxf32=random 128 --global 128,128 --local 16,16",
    "gemm_tiled": "16Kxf32 16Kxf32=random 16Kxf32=random 128 --global 128,128 --local 16,16",
    "gemv": "2000xf32 2000000xf32=random 1000xf32=random 2000 1000 --global 2048 --local 64",
    "histogram": "256xu32 2Mxu8=random --global 128K --local 256",
    "jacobi": "576Kxf32 576Kxf32=random 768 --global 768,768 --local 32,8",
    "kmeans": "5Kxi32 80Kxf32=random 512xf32=random 5120 32 16 --global 5K --local 256",
    "mandelbrot": "76800xi32 256 --global 320,240",
    "nbody": "4Kxf32 4Kxf32=random:0.1:10 1024 0.01 --global 1K --local 128",
    "reduce_tree": "1280xf32 320Kxf32=random 256xf32 327680 --global 320K --local 256",
    "saxpy_small": "50000xf32=random 50000xf32=random 0.001 50000 --global 50176 --local 256",
    "scan": "160Kxu32 160Kxu32=random:0:100 --global 160K --local 256",
    "spmv_csr": "64Kxf32 65537xi32=@STARTS 1280Kxi32=random:0:65536 1280Kxf32=random 64Kxf32=random 65536"
                " --global 64K --local 128",
    "tone_map": "3Mxu8 3Mxu8=random 1.7 --global 1024,768",
    "transpose": "576Kxf32 576Kxf32=random 768 --global 768,768 --local 16,16",
    "triad": "1Mxf32 1Mxf32=random 1Mxf32=random 0.4 --global 1M",
}


def with_files(tool: str, words: list[str], folder: str) -> list[str]:
    """Makes the random inputs beforehand, which would take longer than some of the checks."""
    source = Path(folder, "keep.cl")
    source.write_text("kernel void keep(global char *data) {}", encoding="utf-8")
    result = []
    for index, word in enumerate(words):
        if "=random" in word:
            path = f"{folder}/{index}.npy"
            seconds([tool, str(source), word, "--global", "1", "--seed", str(index), "--output", f"0=@{path}"], {})
            word = f"@{path}"
        result.append(word.replace("STARTS", f"{folder}/starts"))
    return result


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
        Path(folder, "starts").write_bytes(b"".join((20 * row).to_bytes(4, "little") for row in range(ROWS + 1)))
        for name in names or LAUNCHES:
            words = [str(Path(__file__).parent / "kernels" / f"{name}.cl")]
            words += with_files(tool, LAUNCHES[name].split(), folder)
            ours = seconds([tool, "check", *words], {})
            theirs = seconds([tool, "run", *words, "--device", "oclgrind"],
                             {"OCL_ICD_VENDORS": folder, "OCLGRIND_DATA_RACES": "1"})
            ratios.append(theirs / ours)
            print(f"{name:16} {ours:7.3f} s {theirs:7.2f} s {ratios[-1]:6.0f}x", flush=True)
    print(f"geometric mean {statistics.geometric_mean(ratios):.0f}x")


if __name__ == "__main__":
    main()
