"""Kills the browser at random moments of saving, and looks for every move that was acknowledged."""

import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random

from measure import TINY

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from engines import chromium
from killing import kill_again_and_again
from static_site import FileServer

KILLS = 1 if TINY else 100

if __name__ == "__main__":
    os.environ["NO_PROXY"] = "*"
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as browsers:

        def start():
            return browsers.enter_context(chromium(Path(scratch, "profile"), scratch))

        moves = kill_again_and_again(start, FileServer(), KILLS, Random())
    print(f"{'ok':6} after {KILLS} kills, all {moves:,} acknowledged moves were kept")
