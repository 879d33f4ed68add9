// Help with a game played elsewhere: the player sets the tiles, and the server advises.

import { pause, post } from "./api.js";
import { announce, element, fromTemplate, onSubmit, paragraphs } from "./dom.js";
import { recall, remember } from "./memory.js";
import { HEATS, HEAT_NAMES, capitals, face, lettersOf } from "./tiles.js";

const TAP_SECONDS = 0.25;

export class CoachPage {
  #ui = fromTemplate("coach");
  #rows = recall("clues", []);
  #asking = false;

  constructor() {
    const ui = this.#ui;
    const rules = fromTemplate("rules");
    this.root = ui.root;
    rules.triesField.remove();
    ui.rules.replaceWith(rules.root);
    rules.root.addEventListener("change", () => this.#changed());
    onSubmit(ui.form, ui.notes, ({ guess }) => this.#add(guess));
    this.#drawRows();
  }

  async #add(field) {
    const text = field.value.trim().normalize("NFC");
    const letters = lettersOf(text);
    if (!text) return;
    // Anything but a bare word may be a pasted clue, which the server knows how to read.
    const bare = letters.join("") === text;
    const rows = bare ? [{ letters, heats: letters.map(() => "cold") }] : (await post("advice", { clues: text })).rows;
    this.#rows.push(...rows.map(({ letters, heats }) => ({ letters, heats })));
    field.value = "";
    this.#drawRows();
  }

  #drawRows() {
    this.#ui.rows.replaceChildren(...this.#rows.map((row) => this.#line(row)));
    this.#changed();
  }

  #line(row) {
    const word = capitals(row.letters.join(""));
    const onclick = () => {
      this.#rows.splice(this.#rows.indexOf(row), 1);
      this.#drawRows();
      this.#ui.form.elements.guess.focus();
    };
    const cross = fromTemplate("remove-icon").root;
    const tiles = row.letters.map((_, spot) => this.#tile(row, spot));
    return element(
      "li",
      { "--letters": tiles.length },
      element("span", { class: "tiles", role: "group", "aria-label": word }, ...tiles),
      element("button", { type: "button", class: "quiet", "aria-label": `Remove ${word}`, onclick }, cross),
    );
  }

  #tile({ letters, heats }, spot) {
    const button = element("button", { type: "button" });
    const draw = () => {
      button.className = `tile ${heats[spot]}`;
      button.replaceChildren(...face(letters[spot], heats[spot]));
      button.setAttribute("aria-label", `${capitals(letters[spot])} in spot ${spot + 1}, ${HEAT_NAMES[heats[spot]]}`);
    };
    button.addEventListener("click", () => {
      heats[spot] = HEATS[(HEATS.indexOf(heats[spot]) + 1) % HEATS.length];
      draw();
      announce(HEAT_NAMES[heats[spot]]);
      this.#changed();
    });
    draw();
    return button;
  }

  get #question() {
    const clue = ({ letters, heats }) => `${letters.join("")}=${heats.map((heat) => HEATS.indexOf(heat)).join("")}`;
    return JSON.stringify({ clues: this.#rows.map(clue).join(" "), mode: this.#ui.form.elements.mode.value });
  }

  /** One question at a time, and only the answer to the tiles as they now stand is shown. */
  async #changed() {
    const { advice } = this.#ui;
    remember("clues", this.#rows);
    advice.setAttribute("aria-busy", true);
    if (!advice.children.length) advice.append(...paragraphs(["The coach is thinking…"]));
    if (this.#asking) return;
    this.#asking = true;
    let asked, answer;
    while (asked !== this.#question) {
      await pause(TAP_SECONDS);
      asked = this.#question;
      answer = await post("advice", JSON.parse(asked)).catch((error) => ({ sentences: [error.message] }));
    }
    this.#asking = false;
    advice.replaceChildren(...adviceParts(answer));
    advice.removeAttribute("aria-busy");
    if (this.root.isConnected) announce(...answer.sentences);
  }
}

function adviceParts({ sentences, suggestions = [], candidates = [], remaining = 0 }) {
  if (!candidates.length) return paragraphs(sentences.slice(0, 1));
  const more = remaining - candidates.length;
  const words = candidates.map((word) => element("li", {}, capitals(word)));
  const list = element("ul", { class: "words" }, ...words, ...(more ? [element("li", {}, `and ${more} more`)] : []));
  const best = element("ol", { class: "suggestions" }, ...suggestions.map(suggestion));
  return [
    ...(suggestions.length ? [element("h2", {}, "Best next guess"), best] : []),
    element("h2", {}, sentences[0]),
    words.length > 40 ? element("details", {}, element("summary", {}, "Show them"), list) : list,
  ];
}

function suggestion({ word, expected_guesses: expected, proven, win_chance: chance }) {
  const risk = chance < 1 ? `, ${Math.min(99, Math.round(chance * 100))}% to win in time` : "";
  const figures = `${expected.toFixed(3)} tries expected${risk} (${proven ? "proven" : "not proven"})`;
  return element("li", {}, element("b", {}, capitals(word)), " ", element("span", {}, figures));
}
