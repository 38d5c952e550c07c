"""Prints a kernel that calls every overload that clang's full header declares for Weft's extensions.

    call_everything.py Extensions.h VERSION
"""

import re
import subprocess
import sys
from pathlib import Path


def declarations(extensions: Path, version: str) -> list[tuple[str, list[str]]]:
    """Each function's name, and the types of its parameters."""
    names = re.findall(r'"(cl_\w+|__opencl_c_\w+)"', extensions.read_text(encoding="utf-8"))
    command = ["clang", "--target=spir64", f"-cl-std={version}", "-cl-no-stdinc", "-include", "opencl-c.h", "-E", "-P",
               "-Xclang", "-cl-ext=-all,+" + ",+".join(names), "-xcl", "-"]
    header = subprocess.run(command, input="", capture_output=True, text=True, check=True).stdout
    header = re.sub(r"__attribute__\(\((const|pure|convergent)\)\)", "", header)
    found = re.findall(r"__attribute__\(\(overloadable\)\)[\w\s]*?(\w+)\s*\(([^()]*)\);", header)
    # By mistake, the header lets some of Intel's block writes take a read-only image.
    found = [(name, listed) for name, listed in found if not ("block_write" in name and "read_only" in listed)]
    return [(name, [type_of(each) for each in listed.split(",") if each.strip() not in ("", "void")])
            for name, listed in found]


def type_of(parameter: str) -> str:
    if "*" in parameter:
        return parameter[:parameter.rindex("*") + 1].strip()
    words = [word for word in parameter.split() if word != "const"]
    return " ".join(words[:2 if words[0].endswith(("_only", "_write", "unsigned")) else 1])


def main() -> None:
    functions = declarations(Path(sys.argv[1]), sys.argv[2])
    if len(functions) < 5000:
        sys.exit(f"only {len(functions)} declarations were recognized")
    types = sorted({each for _, parameters in functions for each in parameters})
    variables = {each: f"v{index}" for index, each in enumerate(types)}
    opaque = [each for each in types if re.search("image|sampler", each)]
    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    print("kernel void everything(" + ", ".join(f"{each} {variables[each]}" for each in opaque) + ") {")
    print(*(f"  {each} {variables[each]};" for each in types if each not in opaque), sep="\n")
    for name, parameters in functions:
        print(f"  {name}({', '.join(variables[each] for each in parameters)});")
    print("}")


if __name__ == "__main__":
    main()
