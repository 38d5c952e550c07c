"""Checks each kernel of a file with its bug and without, and prints the findings for FileCheck.

A line `//! KERNEL WORDS...` gives a launch. Built without -DBUGGY it must have no findings, from any producer. With it,
it must have some, and unoptimized SPIR-V must have the same kinds as the source. (An optimizer may remove a bug.)
"""

import re
import subprocess
import sys
from pathlib import Path

from check_kernel import BuildFailure, Module, build, report_skip

SPIRV_LEGS = [("clang22-O0", True), ("clang22-O0", False), ("clang15-O2", False)]
KINDS = re.compile(r"(out of bounds|invalid address|write to constant memory|misaligned access|data race"
                   r"|uninitialized read|divergent barrier):")


def check(module: Module, launch: str, is_buggy: bool) -> str:
    command = ["spirv-run", "check", *module, "-k", *launch.split()]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if result.returncode != int(is_buggy):
        sys.exit(f"status {result.returncode} from {' '.join(command)}\n{result.stdout}{result.stderr}")
    return result.stderr


def main() -> None:
    source, scratch = map(Path, sys.argv[1:])
    scratch.mkdir(parents=True, exist_ok=True)
    launches = re.findall(r"^//! (.*)", source.read_text(encoding="utf-8"), re.MULTILINE)
    kinds = {}
    for launch in launches:
        check(build("weft", source, [], scratch), launch, False)
        findings = check(build("weft", source, ["-DBUGGY"], scratch), launch, True)
        print(f"launch {launch.split()[0]}\n{findings}", flush=True)
        kinds[launch] = set(KINDS.findall(findings))

    for producer, is_buggy in SPIRV_LEGS:
        try:
            module = build(producer, source, ["-DBUGGY"] * is_buggy, scratch)
        except BuildFailure as failure:
            report_skip(source, producer, str(failure))
            continue
        for launch in launches:
            findings = check(module, launch, is_buggy)
            if is_buggy and set(KINDS.findall(findings)) != kinds[launch]:
                sys.exit(f"{producer} has other findings for {launch}\n{findings}")


if __name__ == "__main__":
    main()
