"""Running the command as it is now and as an earlier release had it, side by side."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
NOW = ROOT / "src"
EARLIER = "11900f1"
# Linux carries a process's peak memory over to its children, so a small one starts the command.
METER = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
used = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(status, used.ru_utime + used.ru_stime, megabytes, file=sys.stderr)
"""


def run(source: Path, *args: object, status: int = 0) -> tuple[bytes, float, float]:
    """What it printed, its CPU seconds and its peak megabytes."""
    command = [sys.executable, "-m", "taverndice", *map(str, args)]
    env = os.environ | {"PYTHONPATH": str(source)}
    done = subprocess.run([sys.executable, "-c", METER, *command], env=env, capture_output=True)
    ended, cpu, megabytes = map(float, done.stderr.split()[-3:])
    assert ended == status, done.stderr
    return done.stdout, cpu, megabytes


def earlier_source(folder: Path) -> Path:
    """Unpacks its `src` and `bench` into the folder."""
    archive = subprocess.check_output(["git", "archive", EARLIER, "src", "bench"], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder / "src"
