"""The Windows Start menu's entry runs this with `pythonw`, to start the editor with no console.

The editor itself runs under `python`, in a hidden console, which its workers and git then share.
"""

import subprocess
import sys
from pathlib import Path

python = Path(sys.executable).with_name("python.exe")
subprocess.Popen(
    [python, "-I", "-m", "aidcard", "edit", "--stop-when-closed", *sys.argv[1:]],
    stdin=subprocess.DEVNULL,
    stdout=subprocess.DEVNULL,
    stderr=subprocess.DEVNULL,
    creationflags=subprocess.CREATE_NO_WINDOW,
)
