// The classic game's rows: those played, the one being typed, and those still to come.

import { element } from "./dom.js";
import { strip } from "./tiles.js";

const ROWS_IN_VIEW = 6;
const EDGE = 4;

export class Board {
  #root;
  #length;
  #played = 0;

  constructor(root, game) {
    this.#root = root;
    this.#length = game.length;
    root.classList.toggle("long", game.tries > ROWS_IN_VIEW);
    root.tabIndex = game.tries > ROWS_IN_VIEW ? 0 : -1;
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

  /** A board of many tries scrolls by itself, so that the keyboard stays where it is. */
  reveal() {
    const board = this.#root;
    const below = (this.#current?.getBoundingClientRect().bottom ?? 0) - board.getBoundingClientRect().bottom;
    board.scrollTop += Math.max(0, below + EDGE);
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
