"""Writes a module that goes past each limit, into the working directory."""

import struct
import sys
from pathlib import Path

PROLOGUE = Path(sys.argv[1]).read_text(encoding="utf-8")


def header(id_bound: int) -> bytes:
    return struct.pack("<5I", 0x07230203, 0x10000, 0, id_bound, 0)


def chain(count: int, line: str) -> str:
    return "\n".join(line.replace("NEW", str(number + 1)).replace("OLD", str(number)) for number in range(count))


def spirv(declarations: str, body: str) -> str:
    return f"""{PROLOGUE}\n{declarations}
        %kernel = OpFunction %void None %Kernel %out = OpFunctionParameter %Global %entry = OpLabel
        {body} OpReturn OpFunctionEnd"""


def opencl(declarations: str, body: str) -> str:
    return f"{declarations}\nkernel void test(global int *out) {{ {body} }}\n"


def doubling(depth: int, leaf: str) -> str:
    calls = chain(depth, "float fNEW(float x) { return fOLD(fOLD(x)); }")
    return opencl(f"float f0(float x) {{ return {leaf}; }}\n{calls}", f"*out = f{depth}(*out);")


FUNCTION = "%fNEW = OpFunction %void None %Void %lNEW = OpLabel CALLS OpReturn OpFunctionEnd"
TWO_CALLS = "%aNEW = OpFunctionCall %void %fOLD %bNEW = OpFunctionCall %void %fOLD"
MODULES = {
    "nested.spvasm": spirv("%t0 = OpTypeStruct %int\n" + chain(300, "%tNEW = OpTypeStruct %tOLD"),
                           chain(300, "%xNEW = OpLoad %tNEW %out")),
    "doubling.spvasm": spirv("%Void = OpTypeFunction %void\n" + FUNCTION.replace("NEW", "0").replace("CALLS", "\n")
                             + "\n" + chain(20, FUNCTION.replace("CALLS", TWO_CALLS)),
                             "%x = OpFunctionCall %void %f20"),
    "doubling.cl": doubling(20, "x + 1"),
    "library.cl": doubling(15, "pow(x, x)"),  # Small until the builtin counts.
    "variable.cl": opencl("global char huge[1 << 30 | 1];", "*out = huge[*out]++;"),
    "variables.cl": opencl("global char a[1 << 30], b[1 << 30];", "*out = a[*out]++ + b[*out]++;"),
    "private.cl": opencl("", "int huge[1 << 27] = {1}; *out = huge[*out];"),
    "local.cl": opencl("", "local int huge[1 << 25]; *out = huge[*out]++;"),
    "arena.cl": opencl("", "int own[1 << 20]; own[*out] = 1; barrier(CLK_LOCAL_MEM_FENCE); *out = own[*out];"),
    "field.cl": opencl("", '*out = printf("%1048577d", 1);'),
    "output.cl": opencl("", 'printf("%1048576d", 1);'),
}

for name, text in MODULES.items():
    Path(name).write_text(text, encoding="utf-8")
Path("ids.spv").write_bytes(header((1 << 22) + 1))
for name, start in (("large.spv", header(1)), ("large.cl", b"//")):
    with open(name, "wb") as file:
        file.write(start)
        file.truncate((256 << 20) + 4)
