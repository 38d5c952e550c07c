"""Runs the commands of a page's `console` blocks in order, and holds them to the output that the page shows.

In that output `...` stands for anything. A command must fail if it has an error or counts findings, and else succeed.
Times differ from run to run, so of a command that takes them only the status counts.
"""

import re
import subprocess
import sys
from pathlib import Path


def check(command: str, shown: str) -> None:
    print("$", command, flush=True)
    done = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    print(done.stdout, end="")
    if (done.returncode != 0) != bool(re.search(r"^spirv-run:|^\d+ finding", shown, re.MULTILINE)):
        sys.exit(f"the exit status is {done.returncode}")
    pattern = ".*".join(re.escape(part) for part in re.split(r"(?m)^ *\.\.\.\n|\.\.\.", shown))
    if not re.search(r"\bbench\b", command) and not re.fullmatch(pattern, done.stdout, re.DOTALL):
        sys.exit(f"the page shows:\n{shown}")


page = Path(sys.argv[1]).read_text(encoding="utf-8")
blocks = re.findall(r"^```console\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
steps = [step for block in blocks for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
if not steps:
    sys.exit("the page has no commands")
for step in steps:
    check(*re.split(r"(?<!\\)\n", step, maxsplit=1))
