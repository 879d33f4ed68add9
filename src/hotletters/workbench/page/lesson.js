// @ts-check
// The lesson's questions, answered in the page, and its rule, stepped for any two words.

import { announce, element } from "../../web/static/js/dom.js";
import { messageOf, part } from "./setup.js";
import { table, withTiles } from "./text.js";
import { ask } from "./python.js";

const PLAIN_TEXT = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

/** @param {string} label @param {HTMLElement} input */
const labelled = (label, input) => element("label", { class: "field" }, label, input);

/** @param {HTMLElement} question */
function addPrediction(question) {
  const { answer } = question.dataset;
  const details = /** @type {HTMLDetailsElement} */ (question.querySelector("details"));
  const input = answer?.includes("\n") ? element("textarea", PLAIN_TEXT) : element("input", PLAIN_TEXT);
  const verdict = element("p", { class: "verdict" });
  const form = element("form", { class: "inline" }, labelled("Your prediction", input), element("button", {}, "Compare"));
  form.addEventListener("submit", async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!input.value.trim()) return input.focus();
    verdict.textContent = "…";
    const unjudged = { right: true, says: "Compare your prediction with the answer." };
    const { right, says } = answer ? await ask("predict", { prediction: input.value, answer }).catch(() => unjudged) : unjudged;
    verdict.textContent = says;
    details.open ||= right;
    announce(says);
  });
  details.before(form, verdict);
}

/**
 * @typedef {{ caption: string, columns: string[], rows: string[][] }} Pass
 * @param {HTMLElement} worked The lesson's own tables, which stay until a step is taken.
 */
function addRuleStepper(worked) {
  const [guess, answer] = ["guess", "answer"].map((name) => element("input", { ...PLAIN_TEXT, maxlength: 20, value: worked.dataset[name] ?? "" }));
  const view = element("div", { class: "stack" });
  let taken = 0;

  /** @param {number} by */
  async function step(by) {
    const asked = (taken = Math.max(1, taken + by)); // at once, so that quick presses all count
    try {
      /** @type {{ taken: number, passes: Pass[], says: string }} */
      const shown = await ask("rule", { guess: guess.value, answer: answer.value, taken });
      if (taken === asked) taken = shown.taken;
      worked.hidden = true;
      const passes = shown.passes.map(({ caption, columns, rows }) => table(caption, columns, rows));
      view.replaceChildren(element("p", { class: "verdict" }, ...withTiles(shown.says)), ...passes);
      announce(shown.says);
    } catch (error) {
      taken = 0;
      view.replaceChildren(element("p", { class: "problem" }, messageOf(error)));
      announce(messageOf(error));
    }
  }

  const back = element("button", { type: "button", onclick: () => step(-1) }, "Previous spot");
  const controls = [labelled("Guess", guess), labelled("Answer", answer), back, element("button", { class: "primary" }, "Next spot")];
  const form = element("form", { class: "inline", oninput: () => (taken = 0) }, ...controls);
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    void step(1);
  });
  worked.before(element("div", { class: "rule stack" }, element("p", {}, element("b", {}, "Try it with any two words.")), form, view));
}

export function enlivenLesson() {
  const all = (/** @type {string} */ selector) => /** @type {NodeListOf<HTMLElement>} */ (part("lesson").querySelectorAll(selector));
  for (const code of all("code")) {
    const text = code.textContent ?? "";
    // Quotes let one tile that stands alone be known for one.
    const alone = [...text].length === 3 ? withTiles(`'${text}'`).slice(1, -1) : [];
    const nodes = alone.length ? alone : withTiles(text);
    if (nodes.some((node) => typeof node !== "string")) code.replaceChildren(...nodes);
  }
  all(".question").forEach(addPrediction);
  all("[data-trace]").forEach(addRuleStepper);
  all("a[href^=http]").forEach((link) => link.setAttribute("target", "_blank"));
}
