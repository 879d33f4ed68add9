"""Others' packages, got through npm and pip and made ready for a browser."""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path

from hotletters.common.writing import write_whole
from hotletters.workbench.runtime import tools
from hotletters.workbench.runtime.cache import cache_folder, cached, digest, read_files
from hotletters.workbench.zips import unzipped, zipped

_RECIPE = ("package.json", "requirements.txt", "compile.mjs", "bundle.mjs")
_COPIED = {
    # Some servers do not know .mjs, and browsers refuse a script that is sent as another type.
    "pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "ruff.wasm": "@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm",
}
_LEXERS_FOR_PYTEST = ("__init__.py", "_mapping.py", "diff.py", "python.py")


def downloaded(progress: Callable[[str], None]) -> Path:
    """The cache's folder for the pinned packages. What browsers get is in its `published`."""
    here = Path(__file__)
    recipe = {name: here.with_name(name).read_bytes() for name in (*_RECIPE, here.name)}
    folder = cache_folder() / f"packages-{digest(recipe)}"
    return cached(folder, lambda draft: _download(draft, recipe, progress))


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
    files |= compiled({"standard.zip": standard, "wheels.zip": wheels}, folder)
    files["pyodide-lock.json"] = json.dumps({"info": info, "packages": {}}).encode()
    (folder / "published").mkdir()
    for name, data in files.items():
        write_whole(folder / "published" / name, data)


def _is_used(name: str) -> bool:
    if name.startswith("pygments/lexers/"):
        return name.removeprefix("pygments/lexers/") in _LEXERS_FOR_PYTEST
    return name.endswith((".py", ".so", "/METADATA"))


def compiled(archives: dict[str, dict[str, bytes]], downloads: Path) -> dict[str, bytes]:
    """Zips of bytecode. Compiling would otherwise be most of each student's wait."""
    with tempfile.TemporaryDirectory(prefix="hotletters-") as scratch:
        for name, files in archives.items():
            write_whole(Path(scratch, name), zipped(files), durable=False)
        failure = "Node.js could not run Pyodide, which needs Node.js 20 or later."
        tools.run([*tools.node(), "compile.mjs", scratch], downloads, failure)
        return {name: zipped(unzipped(data)) for name, data in read_files(Path(scratch)).items()}
