"""Runs a command on a terminal, and prints what it shows, with the control codes spelled out."""

import contextlib
import os
import subprocess
import sys

screen, terminal = os.openpty()
with subprocess.Popen(sys.argv[1:], stdout=terminal, stderr=terminal, env={**os.environ, "TERM": "xterm"}):
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # That is how Linux tells that the command has closed the terminal.
        while piece := os.read(screen, 4096):
            shown += piece
sys.stdout.buffer.write(shown.replace(b"\r\n", b"\n").replace(b"\033", b"<ESC>").replace(b"\r", b"<CR>"))
