"""Settings for the tests that hold their own RUN lines.

%check-kernel runs the test file's kernel in every way that must give the same result:

    // RUN: %check-kernel in:64xf32=iota out:64xf32 --global 64 --expect out=@%t.npy

It takes spirv-run's words without the module. An OpenCL C test is built by clang 22's SPIR-V back end, and by clang 15
with llvm-spirv-15, each at -O0 and -O2, and by Weft's own front end. A .spvasm test is its own module. Each module runs
at width 1, vectorized, and specialized; the first also as code for AVX2 and for SSE4.2. A producer of SPIR-V that
cannot build the kernel skips its own leg, with a note at the end of lit's report; if all skip, the test fails. All legs
must print the same lines, which come out once, for FileCheck. Parameters keep their names.

These words are for %check-kernel itself:

    -DNAME[=VALUE], -cl-OPTION, -g    go to clang
    --source=FILE                     takes the place of the test file
    --producers=clang22-O0,clang15    keeps to some of clang22-O0, clang22-O2, clang15-O0, clang15-O2 and weft
    --widths=4,64                     adds a leg for each width

%clang-spirv is clang 22 for one module, %python is a Python that has NumPy, %source is the top of the tree, and
%build that of the build.
`%exits N COMMAND...` runs a command, requires that exit status, and passes on both of its streams as standard output.
"""

import atexit
import os
import sys
import uuid
from pathlib import Path

import lit.formats  # type: ignore

config = globals()["config"]  # lit defines it.

config.name = "Weft"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cl", ".ll", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.weft_binary_dir, "test", "lit")

config.environment["PATH"] = os.pathsep.join(
    [os.path.join(config.weft_binary_dir, "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["WEFT_VERIFY"] = "1"
config.environment["WEFT_CACHE"] = "0"
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
config.environment["OCL_ICD_VENDORS"] = os.path.join(config.weft_binary_dir, "icd")
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["LIT_RUN"] = uuid.uuid4().hex

skipped_legs = Path(config.test_exec_root, f"skipped-legs-{config.environment['LIT_RUN']}.txt")
config.environment["SKIPPED_LEGS"] = str(skipped_legs)


@atexit.register
def report_skipped_legs(log: Path = skipped_legs) -> None:
    if log.exists():
        print("\nSkipped legs:", *sorted(set(log.read_text().splitlines())), sep="\n  ")
        log.unlink()


check_kernel = os.path.join(config.test_source_root, "check_kernel.py")
config.substitutions += [
    ("%build", config.weft_binary_dir),
    ("%check-kernel", f"{sys.executable} -S {check_kernel} --source=%s --scratch=%t.legs"),
    ("%clang-spirv", "clang --target=spirv64 -cl-std=CL3.0 -c"),
    ("%exits", """sh -c '"$@" 2>&1; status=$?; [ $status = $0 ] || { echo "status $status" >&2; exit 1; }'"""),
    ("%python", config.python),
    ("%source", config.weft_source_dir),
]
