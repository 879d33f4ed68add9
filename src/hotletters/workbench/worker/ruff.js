// @ts-check
// Ruff's WebAssembly build, for Python to call.

import { initSync, PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-web";

/** @typedef {{ lint?: { select?: string[] } }} Settings */

/** @type {Map<string, Workspace>} */
const workspaces = new Map();

/** @param {Response} response */
export async function loadRuff(response) {
  initSync({ module: await WebAssembly.compile(await response.arrayBuffer()) });
}

/** @param {Settings} settings */
const workspaceFor = (settings) => new Workspace(settings, PositionEncoding.Utf16);

/** @param {string} rule */
function isKnown(rule) {
  try {
    workspaceFor({ lint: { select: [rule] } }).free();
    return true;
  } catch {
    return false;
  }
}

/** The teacher's ruff may be newer than this one, and select rules that it lacks. @param {Settings} settings */
function withKnownRules(settings) {
  try {
    return workspaceFor(settings);
  } catch {
    return workspaceFor({ ...settings, lint: { ...settings.lint, select: settings.lint?.select?.filter(isKnown) } });
  }
}

/** Returns ruff's diagnostics as JSON. @param {string} text @param {string} settings As JSON. */
export function lint(text, settings) {
  const workspace = workspaces.get(settings) ?? withKnownRules(JSON.parse(settings));
  workspaces.set(settings, workspace);
  return JSON.stringify(workspace.check(text));
}
