"""Set up and run on any system: `python3 run.py`, or `py run.py` on Windows.

Alone it serves the table to this network. Any arguments are the `taverndice` command's.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def set_up(extra: str) -> None:
    """Install into .venv, unless what is there was installed from these very files."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamps = [VENV / ".product", VENV / ".product-discord"] if extra else [VENV / ".product"]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps):
        return
    if sys.version_info < OLDEST:
        sys.exit(f"Tavern Dice needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    print("Setting up. This needs the internet, once.", file=sys.stderr)
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", "constraints.txt", "-e", f".{extra}"], cwd=ROOT, check=True)
    # Made relative, so that the folder may move, and may have accents that Windows would misread.
    for pointer in VENV.rglob("*taverndice*.pth"):
        pointer.write_bytes(os.path.relpath(ROOT / "src", pointer.parent).encode())
    for stamp in stamps:
        stamp.write_bytes(wanted)


if __name__ == "__main__":
    try:
        set_up("[discord]" if "--discord" in sys.argv else "")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"{error}\nSetting up failed. Check the connection, or delete {VENV}, and retry.")
    except KeyboardInterrupt:
        sys.exit(130)
    command = [PYTHON, "-m", "taverndice", *(sys.argv[1:] or ["serve", "--share"])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the command gets Ctrl-C too, and stops
    sys.exit(subprocess.call(command))
