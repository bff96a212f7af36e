"""Set up .venv with what the tests need, and run them. Arguments are passed on to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

if __name__ == "__main__":
    print("Installing into .venv, which takes a minute the first time.", flush=True)
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    failed = subprocess.call([*install, "--editable", ".[test]"], cwd=ROOT)
    sys.exit(failed or subprocess.call([PYTHON, "-m", "pytest", *sys.argv[1:]], cwd=ROOT))
