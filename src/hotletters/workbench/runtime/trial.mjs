// @ts-check
// Usage: node trial.mjs DOWNLOADS FOLDER MEGABYTES.
// Has the browser's Python answer one request, without ruff.
// FOLDER holds the three zips and request.json, and gets reply.json.

import { Alarm, limitMemory } from "../worker/limits.mjs";
import { OPTIONS, START } from "../worker/start.mjs";

/** Node's own modules, which have no types here. @param {string} name */
const builtIn = (name) => import(`node:${name}`);
const { pathToFileURL } = await builtIn("url");
const { readFileSync, writeFileSync } = await builtIn("fs");
const [downloads, folder, megabytes] = Reflect.get(globalThis, "process").argv.slice(2);

const { loadPyodide } = await import(pathToFileURL(`${downloads}/node_modules/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide({ ...OPTIONS, stdLibURL: `${downloads}/published/standard.zip` });
for (const name of ["wheels.zip", "grader.zip", "assignment.zip"]) {
  pyodide.FS.writeFile(`/lib/${name}`, new Uint8Array(readFileSync(`${folder}/${name}`)));
}
const alarm = new Alarm(() => {});
const noFindings = () => "[]";
const answer = pyodide.runPython(START)((/** @type {number} */ seconds) => alarm.set(seconds), noFindings);
pyodide.setInterruptBuffer(alarm);
limitMemory(Number(megabytes));
writeFileSync(`${folder}/reply.json`, answer(readFileSync(`${folder}/request.json`, "utf8")));
