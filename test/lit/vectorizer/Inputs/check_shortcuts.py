"""Runs shortcuts.cl for a table of indices: check_shortcuts.py PREFIX CHECK-KERNEL-COMMAND..."""

import subprocess
import sys

import numpy

TYPES = {"uchar": "uint8", "float": "float32"}
Y, X = numpy.mgrid[:4, :70]

PATTERNS = [
    ("float", "clamp(x-3,0,61)+y*62", numpy.clip(X - 3, 0, 61) + Y * 62),
    ("uchar", "clamp(x-3,0,61)+y*62", numpy.clip(X - 3, 0, 61) + Y * 62),
    ("float", "(int)(x*1.75f)+y", X * 7 // 4 + Y),
    ("float", "(int)(x*2.125f)", X * 17 // 8),
    ("uchar", "(int)(x*0.75f)", X * 3 // 4),
    ("float", "abs(x-20)", abs(X - 20)),
    ("float", "(x+y*70)/50", (X + Y * 70) // 50),
    ("float", "(x+69)%70", (X + 69) % 70),
    ("float", "x/2+y*35", X // 2 + Y * 35),
    ("uchar", "(x+y)/2", (X + Y) // 2),
    ("float", "x/4*8+x%4+y", X // 4 * 8 + X % 4 + Y),
    ("uchar", "x/2*6+1-x%2", X // 2 * 6 + 1 - X % 2),
    ("float", "(x*37^y)&255", (X * 37 ^ Y) & 255),
    ("uchar", "((x*37^y)&127)+y*50", ((X * 37 ^ Y) & 127) + Y * 50),
    ("uchar", "x*x^y", X * X ^ Y),
    ("float", "x%3+y", X % 3 + Y),
    ("float", "(x+y*29)^192", (X + Y * 29) ^ 192),
]


def main() -> None:
    prefix, command = sys.argv[1], sys.argv[2:]
    for number, (name, text, indices) in enumerate(PATTERNS):
        source = (numpy.arange(indices.max() + 1) % 251 + 1).astype(TYPES[name])
        given, wanted = f"{prefix}-{number}-in.npy", f"{prefix}-{number}-wanted.npy"
        numpy.save(given, source)
        for skip in (-1, 1):
            numpy.save(wanted, source[indices] * (X % 5 != skip))
            out = "4x70x" + ("u8" if name == "uchar" else "f32")
            subprocess.run([*command, f"-DT={name}", f"-DINDEX=({text})", out, "@" + given, f"skip={skip}", "--global",
                            "70,4", "--expect", "out=@" + wanted], check=True)


if __name__ == "__main__":
    main()
