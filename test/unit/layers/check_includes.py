"""Holds the #include lines of each layer to what the architecture allows it."""

import re
import sys
from pathlib import Path

# What jit/ shows to the layers above it.
COMPILER_INTERFACE = ["jit/Program.h", "jit/Code.h", "jit/Variant.h"]
COMMON = ["support/", "abi/", "weft/Error.h"]
LLVM = ["llvm/", "llvm-c/"]

# By folder; the longest that fits a file counts. Its own headers and the standard library are always allowed.
ALLOWED: dict[str, list[str]] = {
    "abi": [],
    "include/weft": ["weft/"],
    "support": COMMON,
    "ir": COMMON + LLVM,
    "frontend": COMMON + LLVM + ["ir/", "clang/"],
    "reader": COMMON + LLVM + ["ir/", "spirv/", "spirv-tools/"],
    "builtins": COMMON + LLVM + ["ir/", "sleef"],
    "jit": COMMON + LLVM + ["ir/", "reader/", "frontend/", "builtins/"],
    "runtime": COMMON + COMPILER_INTERFACE + ["tbb/", "weft/Finding.h"],
    "runtime/api": COMMON + COMPILER_INTERFACE + ["runtime/", "weft/"],
    "opencl": COMMON + ["runtime/", "CL/"],
    "tools/spirv-run": ["weft/", "CL/", "CLI/", "nlohmann/", "bench/", "devices/"],
    "examples": ["weft/", "CL/"],
    "examples/sycl": ["sycl/"],
}

# Headers in the system's folders that are not the standard library's or the operating system's.
LIBRARIES = re.compile(r"(?!(sys|linux)/)\w[\w-]*/|sleef")


def violations(root: Path, path: Path) -> list[str]:
    name = path.relative_to(root).as_posix()
    layer = max((folder for folder in ALLOWED if name.startswith(f"{folder}/")), key=len)
    allowed = (f"{layer}/", *ALLOWED[layer])
    headers = re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)
    return [
        f"{name} may not include {header}"
        for header in headers
        if ".." in header or (LIBRARIES.match(header) and not header.startswith(allowed))
    ]


def main() -> None:
    root = Path(sys.argv[1])
    problems = []
    for layer in ALLOWED:
        sources = [path for path in (root / layer).rglob("*") if path.suffix in (".h", ".cpp")]
        problems += [problem for path in sources for problem in violations(root, path)]
        if not sources:
            problems.append(f"{layer} has no sources")
    for header in COMPILER_INTERFACE:
        if re.search(r"#include <llvm", (root / header).read_text(encoding="utf-8")):
            problems.append(f"{header} must be free of LLVM")
    sys.exit("\n".join(sorted(set(problems))) or None)


if __name__ == "__main__":
    main()
