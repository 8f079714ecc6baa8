"""Builds dist/site, the tavern as static files. It needs Node, and the packages in package.json.

Everything but the few files that must keep their address is in a folder named for its own hash,
so no cache can mix two versions. An argument names another folder of dist to build.
"""

import gzip
import hashlib
import json
import os
import pickle
import re
import shutil
import subprocess
import sys
import tomllib
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from servers import servers

from taverndice.hosts.tab import forecasts
from taverndice.web.templating import templates

Files = dict[str, bytes]

ROOT = Path(__file__).resolve().parents[1]
SITE, CACHE = ROOT / "site", ROOT / ".site_cache"
PACKAGE = ROOT / "src" / "taverndice"
SCRIPTS = PACKAGE / "hosts" / "tab" / "scripts"
MODULES = SITE / "node_modules"
PYODIDE = MODULES / "pyodide"
IN_PEERJS = ["peerjs", "peerjs-js-binarypack", "eventemitter3", "webrtc-adapter", "sdp"]

PLATFORM = "pyemscripten_2026_0_wasm32"
# MarkupSafe has no wheel for Pyodide, and runs without the C part of any other.
OTHER_PLATFORMS = {"markupsafe": "manylinux2014_x86_64"}
INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
LATER_PACKS = ["numpy.pack", "pdf.pack"]

NOT_FOR_A_TAB = re.compile(r"(cli|chat|hosts/server|hosts/tab/scripts|web/static)/|.*__pycache__")
NEVER_RUN = re.compile(r"pydantic/v1/|numpy/f2py/|.*/tests/|.*(-linux-gnu\.so|\.(pyi|pxd|c|h|a))$")
TOOLS = re.compile(r"(_pyrepl|xmlrpc)/|(doctest|pdb|pydoc)\.py")  # in the standard library
LICENCE = re.compile(r".*\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def main(output: Path) -> None:
    contacted = servers(os.environ)
    CACHE.mkdir(exist_ok=True)
    packages = tomllib.loads((SITE / "packages.toml").read_text("utf-8"))
    sources = {pack: wheels(names) for pack, names in packages.items()}
    notices = licences(sources)
    standard = unzipped(PYODIDE / "python_stdlib.zip")
    sources["standard"] = {name: standard[name] for name in standard if not TOOLS.match(name)}
    sources["taverndice"] = application()

    python = {name: (PYODIDE / name).read_bytes() for name in INTERPRETER} | packs(sources)
    pages = folder(SCRIPTS) | folder(PACKAGE / "web" / "static", "static/")
    pages["peerjs.js"] = (MODULES / "peerjs" / "dist" / "peerjs.min.js").read_bytes()
    write(output, pages, python, notices, contacted)


def folder(path: Path, prefix: str = "") -> Files:
    found = sorted(file for file in path.rglob("*") if file.is_file())
    return {prefix + file.relative_to(path).as_posix(): file.read_bytes() for file in found}


def application() -> Files:
    files = folder(PACKAGE)
    with TemporaryDirectory() as compiled:  # in a tab, this would add a third to the start
        templates.compile_templates(compiled, zip=None, ignore_errors=False)
        files |= folder(Path(compiled), "hosts/tab/templates/")
    files["hosts/tab/forecasts.pickle"] = pickle.dumps(forecasts.of_presets())
    return {f"taverndice/{name}": files[name] for name in files if not NOT_FOR_A_TAB.match(name)}


def pinned(requirement: str) -> str:
    if "==" in requirement:
        return requirement
    pins = (ROOT / "constraints.txt").read_text("utf-8").split()
    return next(pin for pin in pins if pin.startswith(f"{requirement}=="))


def wheels(requirements: list[str]) -> Files:
    files: Files = {}
    for requirement in requirements:
        pin = pinned(requirement)
        home = CACHE / pin
        if not any(home.glob("*.whl")):
            download = ["download", "--quiet", "--disable-pip-version-check", "--no-deps"]
            download += ["--only-binary", ":all:", "--python-version", "3.14", "--dest", str(home)]
            download += ["--platform", OTHER_PLATFORMS.get(requirement, PLATFORM), pin]
            subprocess.run([sys.executable, "-m", "pip", *download], check=True)
        files |= unzipped(next(home.glob("*.whl")))
    return {name: data for name, data in files.items() if not NEVER_RUN.match(name)}


def unzipped(path: Path) -> Files:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return buffer.getvalue()


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:12]


def packs(sources: dict[str, Files]) -> Files:
    """Each is a zip of bytecode, gzipped as a whole, which a browser inflates at native speed."""
    compiler = (SITE / "compile.py").read_bytes() + (SITE / "package-lock.json").read_bytes()
    made: dict[str, Path] = {}
    to_compile: list[Path] = []
    for name, files in sources.items():
        source = zipped(files)
        made[name] = CACHE / f"{name}-{digest(compiler, source)}.pack"
        if not made[name].exists():
            (CACHE / f"{name}.source").write_bytes(source)
            to_compile += [CACHE / f"{name}.source", CACHE / f"{name}.bytecode"]
    if to_compile:
        paths = [path.relative_to(ROOT).as_posix() for path in to_compile]
        subprocess.run(["node", SITE / "python.mjs", "site/compile.py", *paths], check=True)
    for name, pack in made.items():
        if not pack.exists():
            for old in CACHE.glob(f"{name}-*.pack"):
                old.unlink()
            pack.write_bytes(gzip.compress((CACHE / f"{name}.bytecode").read_bytes(), mtime=0))
    return {f"{name}.pack": pack.read_bytes() for name, pack in made.items()}


def licences(sources: dict[str, Files]) -> bytes:
    texts = {
        "Tavern Dice": (ROOT / "LICENSE").read_bytes(),
        "Vollkorn": (PACKAGE / "web" / "static" / "fonts" / "OFL.txt").read_bytes(),
        **folder(SITE / "licences"),
    }
    texts |= {name: next((MODULES / name).glob("LICENSE*")).read_bytes() for name in IN_PEERJS}
    for files in sources.values():
        texts |= {name: text for name, text in files.items() if LICENCE.match(name)}
    return b"\n\n".join(f"===== {name} =====\n\n".encode() + text for name, text in texts.items())


def write(
    output: Path, pages: Files, python: Files, notices: bytes, contacted: dict[str, Any]
) -> None:
    version = digest(*pages.values(), *python.values(), json.dumps(contacted).encode())
    sizes = {name: len(data) for name, data in python.items()}
    worker, forward = pages.pop("service-worker.js"), pages.pop("forward.html")
    build = {
        "version": version,
        "servers": contacted,
        "pages": [*pages, "build.js"],
        "start": {name: size for name, size in sizes.items() if name not in LATER_PACKS},
        "later": {name: size for name, size in sizes.items() if name in LATER_PACKS},
    }
    pages["build.js"] = f"export default {json.dumps(build)};\n".encode()
    pages["index.html"] = pages["index.html"].replace(b"VERSION", version.encode())

    files = {f"{version}/{name}": data for name, data in (pages | python).items()}
    files["index.html"] = pages["index.html"]
    files["service-worker.js"] = f"const build = {json.dumps(build)};\n\n".encode() + worker
    files["tavern/workshop/index.html"] = forward
    files["licences.txt"] = notices
    shutil.rmtree(output, ignore_errors=True)
    for name, data in files.items():
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(data)
    print(f"Built {os.path.relpath(output)}, version {version}.")


if __name__ == "__main__":
    main(ROOT / "dist" / (sys.argv[1] if len(sys.argv) > 1 else "site"))
