# flake8: noqa: F821 (lit defines `config`)
import os
import sys

import lit.formats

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

config.substitutions += [
    ("%clang-spirv", "clang --target=spirv64 -cl-std=CL3.0 -c"),
    ("%python", sys.executable),
    ("%source", config.weft_source_dir),
]
