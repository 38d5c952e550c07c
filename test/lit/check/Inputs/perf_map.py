"""Runs a command without WEFT_PERF and with it, and prints what it leaves for perf each time."""

import os
import subprocess
import sys
from pathlib import Path

for label, setting in (("unasked", "0"), ("asked", "1")):
    with subprocess.Popen(sys.argv[1:], env=os.environ | {"WEFT_PERF": setting}, stdout=subprocess.DEVNULL) as process:
        names = Path(f"/tmp/perf-{process.pid}.map")
    if process.returncode != 0:
        sys.exit(process.returncode)
    print(f"{label}:", names.read_text(encoding="utf-8") if names.exists() else "no file")
    names.unlink(missing_ok=True)
