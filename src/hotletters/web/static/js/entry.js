// @ts-check
// The word being typed. It is a real input, out of sight, so that dead keys and input methods work.

import { lettersOf } from "./tiles.js";

/**
 * @typedef {object} Actions
 * @property {() => number} room How many letters may be typed now.
 * @property {() => void} changed
 * @property {() => void} submit
 * @property {Record<string, () => void>} signs What a sign such as `?` does when it is typed.
 */

export class Entry {
  #input;
  #actions;

  /**
   * @param {HTMLInputElement} input
   * @param {Actions} actions
   * @param {AbortSignal} signal
   */
  constructor(input, actions, signal) {
    this.#input = input;
    this.#actions = actions;
    input.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      actions.submit();
    });
    input.addEventListener("beforeinput", (event) => event.isComposing || this.#caretToEnd());
    input.addEventListener("input", (event) => this.#typed(/** @type {InputEvent} */ (event)));
    input.addEventListener("compositionend", () => this.set(input.value));
    document.addEventListener("keydown", (event) => this.#pressed(event), { signal });
  }

  /** @returns {string[]} */
  get letters() {
    return lettersOf(this.#input.value);
  }

  /** @param {string} text */
  set(text) {
    const word = lettersOf(text).slice(0, this.#actions.room()).join("");
    if (this.#input.value !== word) this.#input.value = word;
    this.#actions.changed();
  }

  /** @param {string} letter */
  type(letter) {
    this.set(this.#input.value + letter);
  }

  erase() {
    this.set(this.letters.slice(0, -1).join(""));
  }

  /** @param {InputEvent} event */
  #typed(event) {
    const { signs, changed } = this.#actions;
    if (event.data?.length === 1) signs[event.data]?.();
    if (event.isComposing) changed();
    else this.set(this.#input.value);
  }

  /**
   * Typing anywhere on the page goes to the guess.
   * @param {KeyboardEvent} event
   */
  #pressed(event) {
    const input = this.#input;
    const target = /** @type {Element} */ (event.target);
    if (input.hidden || event.isComposing) return;
    if (event.key === "Enter" && event.repeat) {
      // A key that is held down must not also answer the warning that its first press brought.
      event.preventDefault();
    } else if (target === input) {
      // WebKit has settled where a key's edit goes by the time of `beforeinput`.
      if (/^(.|Backspace|Delete|Dead)$/u.test(event.key)) this.#caretToEnd();
    } else if (event.ctrlKey || event.metaKey || target.closest("input, textarea, select")) {
      return;
    } else if (event.key === "Enter") {
      if (!target.closest("a, button, summary")) this.#actions.submit();
    } else if (/^(\p{L}|[?!]|Backspace|Dead|Process)$/u.test(event.key)) {
      input.focus({ preventScroll: true });
      this.#caretToEnd();
    }
  }

  /** The board draws no caret, so edits go to the end. A screen reader's arrows still read it. */
  #caretToEnd() {
    const { selectionStart, selectionEnd, value } = this.#input;
    const wholeWord = selectionStart === 0 && selectionEnd === value.length;
    if (!wholeWord && selectionStart !== value.length) this.#input.setSelectionRange(value.length, value.length);
  }
}
