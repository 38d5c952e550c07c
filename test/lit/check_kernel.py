"""Runs one kernel from every producer and on every path through the compiler. lit.cfg.py says how to use it."""

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

PRODUCERS = ["clang22-O2", "clang22-O0", "clang15-O2", "clang15-O0", "weft"]
LANGUAGE = "-cl-std=CL3.0"
SECONDS_FOR_A_LEG = 120

Module = list[str]  # The words that tell spirv-run what to load.
Settings = dict[str, str]
PATHS: list[Settings] = [
    {"WEFT_WIDTH": "1", "WEFT_SPECIALIZE": "never"},
    {"WEFT_SPECIALIZE": "never"},
    {"WEFT_SPECIALIZE": "always"},
]

# Each older CPU, with a feature that the host needs to run its code.
OLDER_CPUS = {"znver3": "avx2", "nehalem": "sse4_2"}


class BuildFailure(Exception):
    """A producer cannot build the kernel."""


class LegFailure(Exception):
    """A run did not succeed."""


def build_commands(producer: str, source: Path, flags: list[str], module: Path) -> list[list[str]]:
    compiler, level = producer.split("-")
    common = [LANGUAGE, f"-{level}", "-fno-discard-value-names", *flags, "-c", str(source), "-o"]
    if compiler == "clang22":
        return [["clang", "--target=spirv64", *common, str(module)]]
    bitcode = str(module.with_suffix(".bc"))
    return [
        ["clang-15", "-target", "spir64", "-Xclang", "-no-opaque-pointers", "-emit-llvm", *common, bitcode],
        ["llvm-spirv-15", "--spirv-ext=+all", bitcode, "-o", str(module)],
    ]


def build(producer: str, source: Path, flags: list[str], scratch: Path) -> Module:
    """A test with several RUN lines builds each module once in each run of lit."""
    if producer == "weft":
        return [str(source), "--build-options=" + " ".join([LANGUAGE, *flags])]
    key = hashlib.sha256(repr((flags, source, source.stat().st_mtime_ns, os.environ.get("LIT_RUN"))).encode())
    module = scratch / f"{producer}-{key.hexdigest()[:8]}.spv"
    if module.exists():
        return [str(module)]
    for command in build_commands(producer, source, flags, module):
        if not shutil.which(command[0]):
            raise BuildFailure(f"{command[0]} is not installed")
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if result.returncode != 0:
            module.unlink(missing_ok=True)
            raise BuildFailure(result.stderr.strip() or f"{command[0]} ended with status {result.returncode}")
    return [str(module)]


def report_skip(source: Path, producer: str, reason: str) -> None:
    print(f"skipped {producer}: {reason}", file=sys.stderr)
    lines = reason.splitlines()
    summary = next((line for line in lines if "error" in line.lower()), lines[0]).replace(f"{source.parent}/", "")
    with open(os.environ.get("SKIPPED_LEGS", os.devnull), "a", encoding="utf-8") as log:
        print(f"{source.parent.name}/{source.name}, {producer}: {summary[:120]}", file=log)


def build_all(options: argparse.Namespace, flags: list[str]) -> list[Module]:
    if options.source.suffix != ".cl":
        return [[str(options.source)]]
    options.scratch.mkdir(parents=True, exist_ok=True)
    modules = []
    for producer in PRODUCERS:
        if producer.startswith(tuple(options.producers.split(","))):
            try:
                modules.append(build(producer, options.source, flags, options.scratch))
            except BuildFailure as failure:
                report_skip(options.source, producer, str(failure))
    return modules


def older_cpu_paths() -> list[Settings]:
    features = Path("/proc/cpuinfo").read_text(encoding="utf-8").split()
    return [{"WEFT_CPU": cpu, "WEFT_SPECIALIZE": "always"} for cpu, needed in OLDER_CPUS.items() if needed in features]


def run_leg(module: Module, words: list[str], settings: Settings) -> tuple[str, bytes]:
    """Returns the leg as a command that can be pasted, and what it printed."""
    command = ["spirv-run", "run", *module, *words]
    leg = shlex.join([*(f"{name}={value}" for name, value in settings.items()), *command])
    try:
        result = subprocess.run(command, env=os.environ | settings, stdout=subprocess.PIPE, timeout=SECONDS_FOR_A_LEG,
                                check=False)
    except subprocess.TimeoutExpired:
        raise LegFailure(f"this leg never ended:\n  {leg}") from None
    if result.returncode != 0:
        raise LegFailure(f"this leg ended with status {result.returncode}:\n  {leg}")
    return leg, result.stdout


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    parser.add_argument("--source", type=Path, required=True)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--producers", default="")
    parser.add_argument("--widths", default="")
    options, rest = parser.parse_known_args()
    flags = [word for word in rest if word.startswith(("-D", "-cl-")) or word == "-g"]
    words = [word for word in rest if word not in flags]

    modules = build_all(options, flags)
    if not modules:
        sys.exit("no producer can build the kernel")
    paths = PATHS + [{"WEFT_WIDTH": width} for width in options.widths.split(",") if width]
    legs = [(module, settings) for module in modules for settings in paths]
    legs += [(modules[0], settings) for settings in older_cpu_paths()]

    first_leg, first_output = run_leg(legs[0][0], words, legs[0][1])
    for module, settings in legs[1:]:
        leg, output = run_leg(module, words, settings)
        # Work-items may print in any order.
        if sorted(output.splitlines()) != sorted(first_output.splitlines()):
            sys.exit(f"two legs print different things:\n  {first_leg}\n{first_output.decode(errors='replace')}\n"
                     f"  {leg}\n{output.decode(errors='replace')}")
    sys.stdout.buffer.write(first_output)


if __name__ == "__main__":
    try:
        main()
    except LegFailure as error:
        sys.exit(str(error))
