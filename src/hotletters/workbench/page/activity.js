// @ts-check
// What the page says it is doing: the status line, the Stop button and notices.

import { part } from "./setup.js";
import { ask, isLoaded, stop } from "./python.js";

const STOP_OFFERED_MS = 700;

let running = 0;
let settled = "Ready.";

/** What the status line says when nothing is running. @param {string} text */
export function settle(text = settled) {
  settled = text;
  if (running) return;
  part("status").textContent = settled;
  part("status").className = settled.includes(" / ") ? "scored" : "";
}

/** Ask Python for something that may take a while. @param {string} doing @param {string} action @param {object} details */
export async function work(doing, action, details) {
  running++;
  part("status").textContent = isLoaded() ? doing : "Loading Python…";
  part("status").className = "busy";
  const offer = setInterval(() => (part("stop").hidden = !isLoaded()), STOP_OFFERED_MS);
  try {
    return await ask(action, await details);
  } finally {
    clearInterval(offer);
    if (!--running) {
      if (document.activeElement === part("stop")) part("run").focus();
      part("stop").hidden = true;
    }
    settle();
  }
}

/** @param {string} text Empty takes the notice away. */
export function notify(text) {
  part("notice-text").textContent = text;
  part("notice").hidden = !text;
}

part("stop").addEventListener("click", stop);
part("dismiss").addEventListener("click", () => {
  notify("");
  part("check").focus();
});
