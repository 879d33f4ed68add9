"""The files that every workbench has, whatever its assignment.

They are made in two cached stages: others' packages, which change only with their pins, and this
package's own scripts and Python, which change with its version.
"""

import json
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from hotletters import __version__
from hotletters.common.writing import write_whole
from hotletters.workbench.runtime import tools
from hotletters.workbench.runtime.cache import cache_folder, cached, digest, read_files
from hotletters.workbench.runtime.licences import licences
from hotletters.workbench.zips import unzipped, zipped

HERE = Path(__file__).parent
WORKBENCH = HERE.parent
PACKAGE = WORKBENCH.parent

_RECIPE = ("package.json", "requirements.txt", "compile.mjs", "bundle.mjs")
_COPIED = {
    # Some servers do not know .mjs, and browsers refuse a script that is sent as another type.
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "ruff.wasm": "@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm",
}
_LEXERS_FOR_PYTEST = ("__init__.py", "_mapping.py", "diff.py", "python.py")
# The rules are left out, because they are solutions to the shipped assignments.
_OWN_PYTHON = ("common/", "grader/", "workbench/__init__", "workbench/zips", "workbench/inside/")
_FOR_TEACHERS = ("grader/authoring/", "grader/classroom/", "grader/gradescope/", "grader/lessons/")
_OWN_TOP = f"""\
from hotletters.common.errors import BadInput, HotLettersError

__version__ = {__version__!r}
"""


@dataclass(frozen=True)
class Runtime:
    packages: Mapping[str, bytes]
    """Pyodide, ruff, the standard library and pytest."""
    own: Mapping[str, bytes]
    """The page's scripts and styles, and the grader."""
    licences: bytes


def prepare_runtime(progress: Callable[[str], None]) -> Runtime:
    """Download and build what the cache lacks. Raises `HotLettersError`."""
    recipe = {name: (HERE / name).read_bytes() for name in (*_RECIPE, Path(__file__).name)}
    downloads = cached(
        cache_folder() / f"packages-{digest(recipe)}",
        lambda folder: _download(folder, recipe, progress),
    )
    python = _own_python()
    sources = python | read_files(WORKBENCH / "page") | read_files(WORKBENCH / "worker", "*.js")
    sources |= read_files(PACKAGE / "web" / "static")
    own = cached(
        downloads / f"own-{digest(sources)}", lambda folder: _build_own(folder, downloads, python)
    )
    return Runtime(read_files(downloads / "published"), read_files(own), licences(downloads))


def _download(folder: Path, recipe: dict[str, bytes], progress: Callable[[str], None]) -> None:
    npm, pip = tools.npm(), tools.pip()
    progress("Getting Python, ruff and the editor for browsers. This is done once, in a minute.")
    for name in _RECIPE:
        write_whole(folder / name, recipe[name])
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
    failure = "npm could not get the workbench's packages. Is this computer online?"
    tools.run([*npm, "install", *options, "--prefix", "."], folder, failure)
    modules = folder / "node_modules"
    info = json.loads((modules / "pyodide" / "pyodide-lock.json").read_bytes())["info"]
    options = ["--no-deps", "--no-compile", "--no-user", "--only-binary=:all:", "--target=wheels"]
    options += [f"--python-version={info['python']}"]
    options += [f"--platform=pyemscripten_{info['abi_version']}_{info['arch']}"]
    failure = "pip could not get pytest for browsers. Is this computer online?"
    tools.run([*pip, "install", *options, "-r", "requirements.txt"], folder, failure)

    wheels = {name: data for name, data in read_files(folder / "wheels").items() if _is_used(name)}
    standard = unzipped((modules / "pyodide" / "python_stdlib.zip").read_bytes())
    files = {name: (modules / source).read_bytes() for name, source in _COPIED.items()}
    files |= _compiled({"standard.zip": standard, "wheels.zip": wheels}, folder)
    files["pyodide-lock.json"] = json.dumps({"info": info, "packages": {}}).encode()
    (folder / "published").mkdir()
    for name, data in files.items():
        write_whole(folder / "published" / name, data)


def _is_used(name: str) -> bool:
    if name.startswith("pygments/lexers/"):
        return name.removeprefix("pygments/lexers/") in _LEXERS_FOR_PYTEST
    return name.endswith((".py", ".so", "/METADATA"))


def _own_python() -> dict[str, bytes]:
    modules = {
        f"hotletters/{name}": data
        for name, data in read_files(PACKAGE, "*.py").items()
        if name.startswith(_OWN_PYTHON) and not name.startswith(_FOR_TEACHERS)
    }
    return modules | {"hotletters/__init__.py": _OWN_TOP.encode()}


def _build_own(folder: Path, downloads: Path, python: dict[str, bytes]) -> None:
    command = [*tools.node(), "bundle.mjs", str(WORKBENCH), str(folder)]
    tools.run(command, downloads, "Node.js could not build the workbench's scripts.")
    compiled = cached(
        downloads / f"grader-{digest(python)}",
        lambda draft: write_whole(
            draft / "grader.zip", _compiled({"grader.zip": python}, downloads)["grader.zip"]
        ),
    )
    write_whole(folder / "grader.zip", (compiled / "grader.zip").read_bytes())


def _compiled(archives: dict[str, dict[str, bytes]], downloads: Path) -> dict[str, bytes]:
    """Zips of bytecode. Compiling would otherwise be most of each student's wait."""
    with tempfile.TemporaryDirectory(prefix="hotletters-") as scratch:
        for name, files in archives.items():
            write_whole(Path(scratch, name), zipped(files), durable=False)
        failure = "Node.js could not run Pyodide, which needs Node.js 20 or later."
        tools.run([*tools.node(), "compile.mjs", scratch], downloads, failure)
        return {name: zipped(unzipped(data)) for name, data in read_files(Path(scratch)).items()}
