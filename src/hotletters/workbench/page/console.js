// @ts-check
// The screen under the editor, for Run and Test.

import { announce, element, unseen } from "../../web/static/js/dom.js";
import { sign } from "./report.js";
import { messageOf, part } from "./setup.js";
import { prose, withTiles } from "./text.js";

/**
 * @typedef {import("./setup.js").Files} Files
 * @typedef {["printed" | "error" | "typed" | "pause", string][]} Transcript
 * @typedef {import("./activity.js").Work} Work
 */

const screen = part("screen");
/** Counts what has been started here, so that a late reply to something older is dropped. */
let turn = 0;

/** @param {string} title */
function begin(title) {
  part("console").hidden = false;
  part("console-title").textContent = title;
  screen.replaceChildren();
  return ++turn;
}

part("close-console").addEventListener("click", () => {
  turn++;
  part("console").hidden = true;
  part("run").focus();
});

/** @param {Transcript[number]} piece */
export const printedPiece = ([kind, text]) => element("span", { class: kind }, ...(kind === "pause" ? [] : withTiles(text)));

/** @param {string} text @param {string} style */
const ending = (text, style) => element("div", { class: `ending stack ${style}` }, ...prose(text));

/** @param {...Node} nodes */
function add(...nodes) {
  screen.append(...nodes);
  screen.scrollTop = screen.scrollHeight;
}

/** Resolves with the next line that the student enters. @param {HTMLElement} output @param {string} prompt @param {boolean} secret */
function typedLine(output, prompt, secret) {
  const attributes = { "aria-label": prompt || "Input", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = element("input", { ...attributes, type: secret ? "password" : "text" });
  const form = element("form", {}, input);
  output.append(form);
  input.focus();
  return new Promise((resolve) =>
    form.addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      input.readOnly = true;
      resolve(input.value);
    }),
  );
}

/**
 * A worker cannot wait for a key. So each line that is typed runs the program again from its
 * start, with all the lines so far and the same random numbers.
 * @param {Work} work @param {Files} files @param {string} file
 */
export async function run(work, files, file) {
  const mine = begin(`Running ${file}`);
  const seed = Math.random();
  /** @type {string[]} */
  const typed = [];
  try {
    for (;;) {
      /** @type {{ earlier: Transcript, latest: Transcript, asks: { prompt: string, secret: boolean } | null, ending: string, failed: boolean }} */
      const result = await work("Running…", "run", { files, file, typed, seed });
      if (mine !== turn) return;
      const output = element("pre", {}, ...result.earlier.map(printedPiece));
      screen.replaceChildren(output);
      for (const piece of result.latest) {
        if (piece[0] === "pause") await new Promise((resolve) => setTimeout(resolve, Number(piece[1]) * 1000, add()));
        if (mine !== turn) return;
        output.append(printedPiece(piece));
      }
      const said = result.latest.flatMap(([kind, text]) => (kind === "pause" ? [] : [text])).join("");
      announce(said.slice(-600), result.ending);
      if (!result.asks) return add(ending(result.ending, result.failed ? "failed" : ""));
      typed.push(await typedLine(output, result.asks.prompt, result.asks.secret));
    }
  } catch (error) {
    if (mine === turn) fail(error);
  }
}

/** @param {unknown} error */
function fail(error) {
  add(ending(messageOf(error), "failed"));
  announce(messageOf(error));
}

/** @param {Work} work @param {Files} files */
export async function test(work, files) {
  const mine = begin("Tests, run on your own code");
  try {
    /** @type {{ summary: string, tests: { name: string, status: string, detail: string }[] }} */
    const { summary, tests } = await work("Testing…", "test", { files });
    if (mine !== turn) return;
    const items = tests.map(({ name, status, detail }) => {
      const title = element("div", { class: "title" }, sign(status), unseen(`${status}: `), element("b", {}, name));
      return element("li", { "data-status": status }, title, ...(detail ? [element("div", { class: "stack" }, ...prose(detail))] : []));
    });
    screen.append(element("p", {}, summary), element("ul", { class: "checks" }, ...items));
    announce(summary);
  } catch (error) {
    if (mine === turn) fail(error);
  }
}
