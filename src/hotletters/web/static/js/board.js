// The classic game's rows: those played, the one being typed, and those still to come.

import { element } from "./dom.js";
import { strip } from "./tiles.js";

export class Board {
  #root;
  #length;
  #played = 0;

  constructor(root, game) {
    this.#root = root;
    this.#length = game.length;
    const line = () => element("li", { "aria-hidden": true }, ...this.#open([]));
    root.replaceChildren(...Array.from({ length: game.tries }, line));
  }

  /** Draw the rows that are not there yet, and return a sentence for each. */
  add(rows, { animate, won }) {
    return rows.slice(this.#played).map((row) => {
      const line = this.#root.children[this.#played++];
      const spoken = `Guess ${this.#played}, ${row.guess}: ${row.spoken}.`;
      line.className = animate ? `fresh ${won && row === rows.at(-1) ? "won" : ""}` : "";
      line.removeAttribute("aria-hidden");
      line.replaceChildren(...strip(row.letters, row.heats, spoken));
      return spoken;
    });
  }

  type(letters) {
    this.#current?.classList.add("current");
    this.#current?.replaceChildren(...this.#open(letters));
  }

  reveal() {
    this.#current?.scrollIntoView({ block: "nearest" });
  }

  shake() {
    const line = this.#current;
    line?.classList.add("refused");
    line?.addEventListener("animationend", () => line.classList.remove("refused"), { once: true });
  }

  get #current() {
    return this.#root.children[this.#played];
  }

  #open(letters) {
    const cells = Array.from({ length: this.#length }, (_, index) => letters[index] ?? "");
    return strip(cells, cells.map((letter) => (letter ? "typed" : "blank")));
  }
}
