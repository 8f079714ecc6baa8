"""The expected results hold in Pyodide, where an index and NumPy's integer have 32 bits."""

import os
import re
import subprocess
from pathlib import Path

import pytest


def test_the_cases_hold_inside_pyodide(pytestconfig):
    command = ["node", "site/python.mjs", ".ci/site/in_pyodide.py"]
    packages = {"PACKAGES": str(Path(pytest.__file__).parents[1])}
    ran = subprocess.run(
        command,
        cwd=pytestconfig.rootpath,
        env=os.environ | packages,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert int(re.search(r"(\d+) passed", ran.stdout)[1]) > 200
