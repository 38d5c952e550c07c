#!/usr/bin/env python3
"""Writes each fuzzer's first inputs to a folder of its own. The modules are those of the tests and the benchmarks.

    make_seeds.py FOLDER
"""

import re
import struct
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
INPUTS = TOP / "test/lit/instructions/Inputs"
LARGEST = 16 << 10


def output_of(command: list[str], given: bytes = b"") -> bytes:
    """Empty if the tool cannot build this one."""
    result = subprocess.run(command, input=given, capture_output=True, check=False)
    return result.stdout if result.returncode == 0 else b""


def assembled(path: Path) -> bytes:
    """What spirv-as does not know stays text, which Weft reads too."""
    text = path.read_bytes()
    if b"OpMemoryModel" not in text:
        ending = (INPUTS / "each-item.spvasm").read_bytes() if b"%compute =" in text else b""
        text = (INPUTS / "prologue.spvasm").read_bytes() + text + ending
    return output_of(["spirv-as", "-o", "-", "-"], text) or re.sub(rb"(?m)^;.*\n", b"", text)


def compiled(path: Path) -> bytes:
    return output_of(["clang-22", "--target=spirv64", "-cl-std=CL3.0", "-O1", "-c", str(path), "-o", "-"])


def npy(version: int, description: str, order: bool, shape: str) -> bytes:
    header = f"{{'descr': '{description}', 'fortran_order': {order}, 'shape': ({shape}), }}\n".encode()
    length = struct.pack("<H" if version == 1 else "<I", len(header))
    return b"\x93NUMPY" + bytes([version, 0]) + length + header + bytes(range(48))


def main() -> None:
    modules = [assembled(path) for path in TOP.glob("test/lit/*/*.spvasm")]
    sources = ("benchmarks/kernels/*.cl", "test/lit/builtins/*.cl", "test/lit/groups/*.cl")
    modules += [compiled(path) for pattern in sources for path in TOP.glob(pattern)]
    modules = sorted((module for module in modules if 0 < len(module) <= LARGEST), key=len)
    seeds = {
        "reader": modules,
        "binary": modules[:8],
        "cache": [bytes(16) + b"\x7fELF", bytes(range(1, 64))],
        "npy": [npy(1, "<f4", False, "3, 4"), npy(2, ">i2", True, "2, 3, 4"), npy(3, "<c8", True, "2, 3"),
                npy(1, "|b1", False, "48,")],
        "arguments": [b"a=2.5 x:4xf32=1,-2e3,0x1p4,nan # note\r\n'y:1Kxu8=iota' --global=1K,16",
                      b"\xef\xbb\xbf2x3xi64=random:-5:0x10 4xf16=random:0.5:1 \\\n8xu64=random p=null"],
    }
    for name, inputs in seeds.items():
        folder = Path(sys.argv[1], name)
        folder.mkdir(parents=True, exist_ok=True)
        for index, contents in enumerate(inputs):
            (folder / f"seed-{index}").write_bytes(contents)


if __name__ == "__main__":
    main()
