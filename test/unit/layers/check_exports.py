"""Checks what libweft.so shows to the process that loads it, and what it asks of that process."""

import re
import subprocess
import sys
from pathlib import Path

LOADER_ENTRIES = {"clGetExtensionFunctionAddress"}


def main() -> None:
    readelf, library, headers = sys.argv[1:]
    listing = subprocess.check_output([readelf, "--dyn-syms", "--dynamic", "--demangle", "--wide", library], text=True)
    symbols = re.findall(r"^\s*\d+:(?:\s+\S+){3}\s+(?:GLOBAL|WEAK|UNIQUE)\s+\S+\s+(\S+)\s+([^@\n]+)", listing, re.M)
    exported = {name for section, name in symbols if section != "UND"}
    imported = {name for section, name in symbols if section == "UND"}

    declarations = "".join(path.read_text(encoding="utf-8") for path in Path(headers).glob("*.h"))
    classes = re.findall(r"(?:class WEFT_API|struct) (\w+)[^;]*{", declarations)
    functions = re.findall(r"^WEFT_API .*?(\w+)\(", declarations, re.M)
    public = re.compile(rf"([a-z ]+ for )?weft::({'|'.join(classes + functions)})\b")

    problems = [f"{name} is exported" for name in exported - LOADER_ENTRIES if not public.match(name)]
    problems += [f"{name} is not exported" for name in LOADER_ENTRIES - exported]
    if "typeinfo for weft::Error" not in exported:
        problems.append("programs cannot catch weft::Error")
    if "__cxa_atexit" in imported:
        problems.append("static destructors would run")
    if "NODELETE" not in listing:
        problems.append("the library can be unloaded")
    if re.search(r"NEEDED.*(LLVM|clang|OpenCL)", listing):
        problems.append("the library needs a shared LLVM, clang or OpenCL loader")
    sys.exit("\n".join(sorted(problems)) or None)


if __name__ == "__main__":
    main()
