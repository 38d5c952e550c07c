"""Writes a kernel that applies every arithmetic instruction to one type, its inputs, and the results that it must give.

usage: elementwise.py FOLDER TYPE [EXECUTION_MODE]

TYPE is like i32, i24, f16 or f32x4. The results come from Python's exact integers and fractions. The kernel, in
FOLDER/kernel.spvasm, says which row of the result is which instruction; FOLDER/arguments is for `spirv-run --args`.
"""

import math
import operator
import random
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy

PAIRS = 768

# Assembly that computes $r, of the type %T, from %a and %b; and the same for one component, in Python.
Case = tuple[str, Callable[[Any, Any], Any]]

COMPARISONS = {
    "LessThan": operator.lt, "LessThanEqual": operator.le, "GreaterThan": operator.gt, "GreaterThanEqual": operator.ge,
}


def truth(instruction: str) -> str:
    return f"$t = {instruction}; $r = OpSelect %T $t %one %zero"


def compose(outer: Callable[[Any, Any], Any], inner: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda a, b: outer(inner(a), inner(b))


def integer_cases(width: int) -> list[Case]:
    def signed(value: int, bits: int = width) -> int:
        value %= 1 << bits
        return value - (1 << bits) if value >> (bits - 1) else value

    def quotient(a: int, b: int) -> int:
        return int(Fraction(a, b))

    def dividing(name: str, function: Callable[[int, int], int], view: Callable[[int], int]) -> Case:
        """The divisors 0 and -1 are replaced with 1, since their results need not be defined."""
        return (f"$n = OpIAdd %T %b %one; $s = OpULessThanEqual %B $n %one; $d = OpSelect %T $s %one %b; "
                f"$r = Op{name} %T %a $d", lambda a, b: function(view(a), 1 if signed(b) in (0, -1) else view(b)))

    def member(name: str, index: int) -> str:
        return f"$p = Op{name} %Pair %a %b; $r = OpCompositeExtract %T $p {index}"

    def logical(instruction: str) -> str:
        return "$x = OpSLessThan %B %a %zero; $y = OpSLessThan %B %b %zero; " + truth(instruction)

    def negative(value: int) -> bool:
        return signed(value) < 0

    cases: list[Case] = [
        ("$r = OpIAdd %T %a %b", operator.add),
        ("$r = OpISub %T %a %b", operator.sub),
        ("$r = OpIMul %T %a %b", operator.mul),
        ("$r = OpSNegate %T %a", lambda a, b: -a),
        dividing("UDiv", operator.floordiv, int),
        dividing("UMod", operator.mod, int),
        dividing("SDiv", quotient, signed),
        dividing("SRem", lambda a, b: a - b * quotient(a, b), signed),
        dividing("SMod", operator.mod, signed),
        (member("IAddCarry", 0), operator.add),
        (member("IAddCarry", 1), lambda a, b: (a + b) >> width),
        (member("ISubBorrow", 0), operator.sub),
        (member("ISubBorrow", 1), operator.lt),
        (member("UMulExtended", 0), operator.mul),
        (member("UMulExtended", 1), lambda a, b: a * b >> width),
        (member("SMulExtended", 1), lambda a, b: signed(a) * signed(b) >> width),
        ("$r = OpBitwiseAnd %T %a %b", operator.and_),
        ("$r = OpBitwiseOr %T %a %b", operator.or_),
        ("$r = OpBitwiseXor %T %a %b", operator.xor),
        ("$r = OpNot %T %a", lambda a, b: ~a),
        ("$r = OpShiftLeftLogical %T %a %b", lambda a, b: a << b % width),
        ("$r = OpShiftRightLogical %T %a %b", lambda a, b: a >> b % width),
        ("$r = OpShiftRightArithmetic %T %a %b", lambda a, b: signed(a) >> b % width),
        ("$r = OpBitCount %T %a", lambda a, b: bin(a).count("1")),
        ("$r = OpBitReverse %T %a", lambda a, b: int(f"{a:0{width}b}"[::-1], 2)),
        ("$r = OpBitFieldUExtract %T %a %two %five", lambda a, b: a >> 2 & 31),
        ("$r = OpBitFieldSExtract %T %a %two %five", lambda a, b: signed(a >> 2, 5)),
        ("$r = OpBitFieldSExtract %T %a %width %none", lambda a, b: 0),
        ("$r = OpBitFieldSExtract %T %a %none %width", lambda a, b: a),
        ("$r = OpBitFieldInsert %T %a %b %two %five", lambda a, b: a & ~124 | (b & 31) << 2),
        ("$r = OpBitFieldInsert %T %a %b %two %none", lambda a, b: a),
        ("$r = OpBitFieldInsert %T %a %b %none %width", lambda a, b: b),
        ("$n = OpUConvert %Byte %a; $r = OpUConvert %T $n", lambda a, b: a & 255),
        ("$n = OpSConvert %Byte %a; $r = OpSConvert %T $n", lambda a, b: signed(a, 8)),
        (truth("OpIEqual %B %a %b"), operator.eq),
        (truth("OpINotEqual %B %a %b"), operator.ne),
        (logical("OpLogicalAnd %B $x $y"), compose(operator.and_, negative)),
        (logical("OpLogicalOr %B $x $y"), compose(operator.or_, negative)),
        (logical("OpLogicalEqual %B $x $y"), compose(operator.eq, negative)),
        (logical("OpLogicalNotEqual %B $x $y"), compose(operator.ne, negative)),
        (logical("OpLogicalNot %B $x"), lambda a, b: not negative(a)),
    ]
    for name, compare in COMPARISONS.items():
        cases += [(truth(f"OpU{name} %B %a %b"), compare), (truth(f"OpS{name} %B %a %b"), compose(compare, signed))]
    return cases


def unordered(a: Any, b: Any) -> bool:
    return math.isnan(a) or math.isnan(b)


def float_cases(kind: Any, mode: str) -> list[Case]:
    def flush(value: Any) -> Any:
        is_flushed = mode == "DenormFlushToZero" and abs(value) < numpy.finfo(kind).tiny
        return kind(math.copysign(0, value)) if is_flushed else value

    def arithmetic(name: str, function: Callable[[Any, Any], Any]) -> Case:
        def reference(a: Any, b: Any) -> Any:
            nearest = function(flush(a), flush(b))
            if mode == "RoundingModeRTZ" and math.isfinite(a) and math.isfinite(b) and b != 0:
                if abs(float(nearest)) > abs(function(Fraction(float(a)), Fraction(float(b)))):
                    return numpy.nextafter(nearest, kind(0))
            return flush(nearest)
        return f"$r = Op{name} %T %a %b", reference

    def comparing(name: str, compare: Callable[[Any, Any], Any], if_unordered: bool) -> Case:
        return (truth(f"Op{name} %B %a %b"),
                lambda a, b: if_unordered if unordered(a, b) else compare(flush(a), flush(b)))

    cases = [
        arithmetic("FAdd", operator.add),
        arithmetic("FSub", operator.sub),
        arithmetic("FMul", operator.mul),
        arithmetic("FDiv", operator.truediv),
        comparing("LessOrGreater", operator.ne, False),
    ]
    if mode:
        return cases
    cases += [
        ("$r = OpFNegate %T %a", lambda a, b: -a),
        ("$r = OpFRem %T %a %b", numpy.fmod),
        ("$r = OpFMod %T %a %b", numpy.mod),
        comparing("Ordered", lambda a, b: True, False),
        comparing("Unordered", lambda a, b: False, True),
        (truth("OpIsNan %B %a"), lambda a, b: math.isnan(a)),
        (truth("OpIsInf %B %a"), lambda a, b: math.isinf(a)),
        (truth("OpIsFinite %B %a"), lambda a, b: math.isfinite(a)),
        (truth("OpIsNormal %B %a"), lambda a, b: numpy.finfo(kind).tiny <= abs(a) < math.inf),
        (truth("OpSignBitSet %B %a"), lambda a, b: numpy.signbit(a)),
    ]
    for name, compare in (COMPARISONS | {"Equal": operator.eq, "NotEqual": operator.ne}).items():
        cases += [comparing(f"FOrd{name}", compare, False), comparing(f"FUnord{name}", compare, True)]
    return cases


def operands(special: list[int], width: int) -> list[tuple[int, int]]:
    """Bit patterns: every pair of special values, and then random pairs, of which half are close in size."""
    generator = random.Random(width)
    pairs = [(first, second) for first in special for second in special]
    while len(pairs) < PAIRS:
        first = generator.getrandbits(width)
        pairs.append((first, first ^ generator.getrandbits(generator.choice([width, width * 3 // 4]))))
    return pairs


def kernel(cases: list[Case], is_float: bool, width: int, stored_width: int, components: int, mode: str) -> str:
    def shaped(name: str, scalar: str) -> str:
        return f"%{name} = {scalar}" if components == 1 else \
            f"%{name}1 = {scalar}; %{name} = OpTypeVector %{name}1 {components}"

    def splat(name: str, value: str) -> str:
        return f"%{name} = OpConstant %T {value}" if components == 1 else \
            f"%{name}1 = OpConstant %T1 {value}; %{name} = OpConstantComposite %T" + f" %{name}1" * components

    convert = "OpBitcast" if is_float else "OpUConvert"
    lines = [
        'OpMemoryModel Physical64 OpenCL; OpEntryPoint Kernel %kernel "elementwise"',
        f"OpExecutionMode %kernel {mode} {width}" if mode else "",
        "OpDecorate %index BuiltIn GlobalLinearId; %void = OpTypeVoid; %long = OpTypeInt 64 0",
        shaped("T", f"OpTypeFloat {width}" if is_float else f"OpTypeInt {width} 0"),
        shaped("Stored", f"OpTypeInt {stored_width} 0"), shaped("Byte", "OpTypeInt 8 0"), shaped("B", "OpTypeBool"),
        "%Pair = OpTypeStruct %T %T; %Buffer = OpTypePointer CrossWorkgroup %Stored",
        "%Input = OpTypePointer Input %long; %Kernel = OpTypeFunction %void %Buffer %Buffer %Buffer",
        splat("zero", "0"), splat("one", "1"),
        "%none = OpConstant %long 0; %two = OpConstant %long 2; %five = OpConstant %long 5",
        f"%width = OpConstant %long {width}; %rowLength = OpConstant %long {PAIRS // components}",
        "%index = OpVariable %Input Input; %kernel = OpFunction %void None %Kernel",
        "%as = OpFunctionParameter %Buffer; %bs = OpFunctionParameter %Buffer; %results = OpFunctionParameter %Buffer",
        "%entry = OpLabel; %i = OpLoad %long %index; %row0 = OpPtrAccessChain %Buffer %results %i",
    ]
    for name in "ab":
        lines.append(f"$p = OpPtrAccessChain %Buffer $s %i; $v = OpLoad %Stored $p; $ = {convert} %T $v"
                     .replace("$", f"%{name}"))
    for row, (text, _) in enumerate(cases):
        # A NaN's bits are not specified, so -1 stands for any.
        result = "$nan = OpFUnordNotEqual %B $r $r; $m = OpFNegate %T %one; $out = OpSelect %T $nan $m $r" \
            if is_float else "$out = OpCopyObject %T $r"
        lines.append(f"{text}; {result}; $bits = {convert} %Stored $out; OpStore %row{row} $bits; "
                     f"%row{row + 1} = OpPtrAccessChain %Buffer %row{row} %rowLength".replace("$", f"%row{row}_"))
    return "\n".join([*lines, "OpReturn; OpFunctionEnd\n"]).replace("; ", "\n")


def main() -> None:
    folder, name, mode = Path(sys.argv[1]), sys.argv[2], "".join(sys.argv[3:])
    width, components = (int(part) for part in (name[1:] + "x1").split("x")[:2])
    stored_width = 1 << (width - 1).bit_length()
    stored = numpy.dtype(f"uint{stored_width}")
    numpy.seterr(all="ignore")

    if name.startswith("f"):
        kind = numpy.dtype(f"float{width}").type
        info = numpy.finfo(kind)
        sizes = numpy.array([0, info.smallest_subnormal, info.tiny, 0.1, 1, 3, info.max, math.inf, math.nan], kind)
        pairs = operands(numpy.concatenate([sizes, -sizes]).view(stored).tolist(), width)
        cases = float_cases(kind, mode)
        values = numpy.array(pairs, stored).view(kind)
        results = numpy.array([[case(a, b) for a, b in values] for _, case in cases], kind)
        expected = numpy.where(numpy.isnan(results), kind(-1), results).view(stored)
    else:
        top = 1 << width
        pairs = operands([0, 1, 2, 7, width - 1, width, top // 2 - 1, top // 2, top - 7, top - 1], width)
        cases = integer_cases(width)
        expected = numpy.array([[case(a, b) % top for a, b in pairs] for _, case in cases], stored)

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "kernel.spvasm").write_text(kernel(cases, name.startswith("f"), width, stored_width, components, mode))
    left, right = numpy.array(pairs, stored).T
    for file, array in (("a", left), ("b", right), ("expected", expected)):
        numpy.save(folder / f"{file}.npy", array)
    (folder / "arguments").write_text(f"@{folder}/a.npy @{folder}/b.npy {len(cases)}x{PAIRS}xu{stored_width}\n"
                                      f"--global {PAIRS // components} --expect 2=@{folder}/expected.npy\n")


if __name__ == "__main__":
    main()
