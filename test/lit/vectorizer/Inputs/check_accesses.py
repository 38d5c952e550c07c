"""Runs accesses.cl for a table of index patterns: check_accesses.py PREFIX CHECK-KERNEL-COMMAND..."""

import subprocess
import sys

import numpy

TYPES = {"uchar": "uint8", "ushort": "uint16", "float": "float32", "ulong": "uint64"}
WIDTH, HEIGHT = 70, 4

# The element type, the index of a work-item's first element, and how many it has. Each index is Python and, with / for
# //, C.
PATTERNS = [
    ("uchar", "x+y*70", 1),
    ("ulong", "69-x+y*70", 1),
    ("uchar", "(x+y*70)*3", 3),
    ("ushort", "(x+y*70)*4", 4),
    ("float", "(x+y*70)*4", 3),
    ("ulong", "(x+y*70)*6", 2),
    ("float", "(x+y*70)*16", 16),
    ("float", "(x+y*70)*37", 11),
    ("float", "x*4+y", 1),
    ("ushort", "x*100+y", 1),
    ("float", "(x^21)+y*128", 1),
    ("ulong", "(x^3)+y*128", 1),
    ("float", "(x*x+y*5000)*2", 2),
    ("float", "(x+y*70)%23+((x+y*70)//23)*29", 1),
    ("uchar", "(x+5)%70+y*70", 1),
    ("ulong", "x%7+(x//7)*9+y*100", 1),
]


def main() -> None:
    prefix, command = sys.argv[1], sys.argv[2:]
    for number, (name, index, members) in enumerate(PATTERNS):
        starts = {(x, y): eval(index, {"x": x, "y": y}) for x in range(WIDTH) for y in range(HEIGHT)}
        source = (numpy.arange(max(starts.values()) + members) % 101).astype(TYPES[name])
        for skip in (-1, 1):
            wanted = numpy.full_like(source, 7)
            for (x, _), start in starts.items():
                if x % 3 != skip:
                    wanted[start:start + members] = source[start:start + members][::-1] + x
            files = {part: f"{prefix}-{number}-{part}.npy" for part in ("in", "out", "wanted")}
            for part, array in zip(files, (source, numpy.full_like(source, 7), wanted)):
                numpy.save(files[part], array)
            subprocess.run([*command, f"-DT={name}", f"-DINDEX=({index.replace('//', '/')})", f"-DMEMBERS={members}",
                            "@" + files["out"], "@" + files["in"], f"skip={skip}", "--global", f"{WIDTH},{HEIGHT}",
                            "--expect", "out=@" + files["wanted"]], check=True)


if __name__ == "__main__":
    main()
