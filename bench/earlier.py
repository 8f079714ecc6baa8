"""Running the code as it is now and as the last release had it, side by side."""

import os
import subprocess
import sys
from pathlib import Path

BENCH = Path(__file__).parent
NOW = BENCH.parent / "src"
EARLIER = "ca89a03"


def earlier_source(folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", EARLIER, "src"], cwd=BENCH.parent)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder / "src"


def run_script(source: Path, script: str, *arguments: object) -> str:
    command = [sys.executable, str(BENCH / script), *map(str, arguments)]
    return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source)}, text=True)
