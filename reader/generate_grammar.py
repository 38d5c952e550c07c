"""Turns SPIR-V's grammar into the enumerations and tables that Grammar.h declares.

usage: generate_grammar.py CORE.json ADDITIONS.json OPENCL_STD.json OUTPUT_FOLDER
"""

import json
import pathlib
import sys
from typing import Any

Entry = dict[str, Any]

ENUMERATIONS = [
    "AccessQualifier", "AddressingModel", "BuiltIn", "Capability", "Decoration", "ExecutionMode", "ExecutionModel",
    "FPRoundingMode", "FunctionParameterAttribute", "LinkageType", "StorageClass",
]


def names(entry: Entry, key: str) -> list[str]:
    return [entry[key], *entry.get("aliases", [])]


def operand_shape(operand: Entry) -> str:
    """The letters that InstructionGrammar::operands describes."""
    kind = operand["kind"]
    if kind in ("IdResultType", "IdResult"):
        return ""
    if kind == "ImageOperands":
        return "Li*"
    letter = "s" if kind in ("IdScope", "IdMemorySemantics") else "i" if kind == "IdRef" else "l"
    return {"": letter, "?": letter.upper(), "*": letter + "*"}[operand.get("quantifier", "")]


def instruction_table(name: str, instructions: list[Entry], added: list[Entry]) -> str:
    rows: dict[int, str] = {}
    for instruction in instructions + added:
        operands = instruction.get("operands", [])
        kinds = [operand["kind"] for operand in operands]
        fields = [
            instruction["opcode"],
            instruction["opname"],
            "".join(map(operand_shape, operands)),
            " ".join(instruction.get("capabilities", [])),
            "IdResultType" in kinds,
            "IdResult" in kinds,
            instruction in added,
        ]
        rows.setdefault(instruction["opcode"], "  {" + ", ".join(map(json.dumps, fields)) + "},\n")
    return f"constexpr InstructionGrammar {name}[] = {{\n{''.join(rows[key] for key in sorted(rows))}}};\n"


def enumerants(grammar: Entry, kind: str) -> dict[str, int]:
    return {
        name: enumerant["value"]
        for entry in grammar["operand_kinds"] if entry["kind"] == kind
        for enumerant in entry["enumerants"]
        for name in names(enumerant, "enumerant")
    }


def enumeration(name: str, values: dict[str, int]) -> str:
    return f"enum class {name} : uint32_t {{\n" + "".join(f"  {key} = {values[key]},\n" for key in values) + "};\n"


def main() -> None:
    core, additions, opencl = (json.loads(pathlib.Path(path).read_text()) for path in sys.argv[1:4])
    opcodes = {
        name.removeprefix("Op"): instruction["opcode"]
        for instruction in core["instructions"] + additions["instructions"]
        for name in names(instruction, "opname")
    }
    header = enumeration("Op", opcodes)
    tables = instruction_table("coreTable", core["instructions"], additions["instructions"])
    tables += instruction_table("openclTable", opencl["instructions"], [])
    tables += "constexpr Enumerant enumerantTable[] = {\n"
    for kind in ENUMERATIONS:
        known = enumerants(core, kind)
        values = known | enumerants(additions, kind)
        header += enumeration(kind, values)
        header += f'constexpr std::string_view kindName({kind}) {{ return "{kind}"; }}\n'
        for name, value in values.items():
            tables += f'  {{"{kind}", "{name}", {value}, {json.dumps(name not in known)}}},\n'
    tables += "};\n"

    folder = pathlib.Path(sys.argv[4])
    (folder / "Enumerations.inc").write_text(header)
    (folder / "GrammarTables.inc").write_text(tables)


if __name__ == "__main__":
    main()
