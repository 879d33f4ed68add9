// @ts-check
// Usage: node compile.mjs FOLDER. Replaces the Python sources in each zip of FOLDER by bytecode.
// Only the browser's own Python can make bytecode that it will read, so Pyodide does the work.

import { loadPyodide } from "pyodide";

const COMPILE = `
import importlib.util, marshal, pathlib, warnings, zipfile

warnings.simplefilter("ignore")
UNCHECKED_HASH = (1).to_bytes(4, "little") + bytes(8)
for path in list(pathlib.Path("/zips").glob("*.zip")):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            if name.endswith(".py"):
                code = compile(data, f"/lib/{name}", "exec", dont_inherit=True)
                name, data = f"{name}c", importlib.util.MAGIC_NUMBER + UNCHECKED_HASH
                data += marshal.dumps(code)
            archive.writestr(name, data)
`;

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/zips", Reflect.get(globalThis, "process").argv[2]);
pyodide.runPython(COMPILE);
