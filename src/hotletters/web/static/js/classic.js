// The classic game's page. It shows what the server says, and decides nothing.

import { get, post } from "./api.js";
import { Board } from "./board.js";
import { announce, complain, counted, fromTemplate, inOrder, tell } from "./dom.js";
import { ending } from "./ending.js";
import { Keyboard } from "./keyboard.js";
import { lettersOf } from "./tiles.js";

const HINT_LABELS = ["Hint: words left", "Hint: a letter", "Hint: best guess", "Show the hints"];

export class ClassicPage {
  #ui = fromTemplate("classic");
  #queue = inOrder();
  #game;
  #board;
  #keyboard;
  #onChange;
  /** The letters of a guess that is on its way to the server. */
  #sent = null;

  constructor(game, signal, { opening = [], onChange = () => {} } = {}) {
    const ui = this.#ui;
    this.#onChange = onChange;
    this.root = ui.root;
    this.#keyboard = new Keyboard(ui.keyboard, game.keyboard, {
      type: (letter) => this.#enter(ui.entry.value + letter),
      erase: () => this.#enter(lettersOf(ui.entry.value).slice(0, -1).join("")),
      submit: () => this.#submit(),
    });
    this.#listen(signal);
    this.#show(game, { animate: false });
    const anyLetters = game.any_letters ? ["Any letters make a guess here. Tap the board to use your own keyboard."] : [];
    const welcome = game.rows.length ? game.rows.at(-1).notes : ["Guess a word, and see how hot it is."];
    const notes = [...opening, ...anyLetters];
    if (!game.end) tell(ui.notes, notes.length ? notes : welcome);
    requestAnimationFrame(() => this.#board.reveal());
  }

  /** On a phone, focus in the guess would raise the system's keyboard over ours. */
  get focus() {
    return !this.#game.end && matchMedia("(pointer: fine)").matches ? this.#ui.entry : null;
  }

  #setUp(game) {
    const { title, length, tries, mode } = game;
    this.#board = new Board(this.#ui.board, game);
    const rules = [counted(length, "letter"), ...(mode === "normal" ? [] : [`${mode} mode`])];
    this.#ui.title.textContent = title[0].toUpperCase() + title.slice(1);
    this.#ui.rules.textContent = rules.join(", ");
    this.#ui.rules.setAttribute("aria-label", `${rules.join(", ")}: choose another game`);
    const sizes = { letters: length, tries, "key-rows": this.#keyboard.rowCount };
    for (const [name, size] of Object.entries(sizes)) this.root.style.setProperty(`--${name}`, size);
  }

  #listen(signal) {
    const { form, entry, board, controls, known, hint } = this.#ui;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    entry.addEventListener("input", (event) => this.#typed(event));
    entry.addEventListener("compositionend", () => this.#enter(entry.value));
    board.addEventListener("click", () => entry.focus({ preventScroll: true }));
    // A click leaves the focus in the guess, or Enter would press the button again.
    controls.addEventListener("mousedown", (event) => event.preventDefault());
    known.addEventListener("click", () => this.#tellKnown());
    hint.addEventListener("click", () => this.#tellHint());
    document.addEventListener("keydown", (event) => this.#steer(event), { signal });
  }

  /** Typing anywhere goes to the guess: a real input, so that dead keys and input methods work. */
  #steer(event) {
    const { entry } = this.#ui;
    if (this.#game.end || event.target === entry || event.ctrlKey || event.metaKey) return;
    const enter = event.key === "Enter" && !event.target.closest("a, button");
    if (enter) this.#submit();
    else if (/^(\p{L}|[?!]|Backspace|Dead|Process)$/u.test(event.key)) entry.focus({ preventScroll: true });
  }

  #typed(event) {
    if (event.data === "?") this.#tellKnown();
    if (event.data === "!") this.#tellHint();
    if (event.isComposing) this.#drawEntry();
    else this.#enter(this.#ui.entry.value);
  }

  #enter(text) {
    const word = lettersOf(text).slice(0, this.#game.length).join("");
    if (this.#ui.entry.value !== word) this.#ui.entry.value = word;
    this.#drawEntry();
  }

  #drawEntry() {
    if (!this.#game.end) this.#board.type(this.#sent ?? lettersOf(this.#ui.entry.value));
  }

  #submit() {
    const { entry } = this.#ui;
    const guess = entry.value;
    entry.value = "";
    if (guess) this.#queue(() => this.#play(guess));
  }

  async #play(guess) {
    const { id, rows, end } = this.#game;
    if (end) return;
    this.#sent = lettersOf(guess);
    this.#drawEntry();
    try {
      this.#advance(await post(`games/${id}/guesses`, { guess, turn: rows.length + 1 }));
    } catch (error) {
      // Another tab has played: catch up with it.
      if (error.status === 409) this.#advance(await get(`games/${id}`));
      this.#sent = null;
      this.#enter(this.#ui.entry.value || guess);
      this.#board.shake();
      complain(this.#ui.notes, error);
    }
  }

  #advance(game) {
    this.#sent = null;
    const rows = this.#show(game, { animate: true });
    const { notes } = game.rows.at(-1);
    tell(this.#ui.notes, notes);
    const left = `${counted(game.tries - game.rows.length, "try", "tries")} left.`;
    announce(...rows, ...notes, game.end ? `The answer was ${game.end.answer}.` : left);
    if (game.end) this.#ui.after.querySelector("h2").focus();
    else this.#board.reveal();
  }

  #show(game, { animate }) {
    const ui = this.#ui;
    // Until the first guess, another tab can change the rules.
    if (game.tries !== this.#game?.tries || game.mode !== this.#game.mode) this.#setUp(game);
    this.#game = game;
    this.#onChange(game);
    const said = this.#board.add(game.rows, { animate, won: game.end?.won });
    this.#keyboard.show(game.keys);
    this.#drawEntry();
    ui.entry.setAttribute("aria-label", `Guess ${game.rows.length + 1} of ${game.tries}, ${game.length} letters`);
    ui.hint.textContent = HINT_LABELS[game.hint_level];
    ui.controls.hidden = ui.entry.hidden = Boolean(game.end);
    this.root.classList.toggle("over", Boolean(game.end));
    if (game.end) ui.after.replaceChildren(ending(game, ui.notes));
    return said;
  }

  #tellKnown() {
    this.#queue(() => this.#consult(() => get(`games/${this.#game.id}/known`)));
  }

  #tellHint() {
    // The level is settled in turn, but the wait for the coach holds up no guess.
    this.#queue(() => {
      const game = this.#game;
      tell(this.#ui.notes, ["The coach is thinking…"]);
      this.#consult(async () => {
        const hint = await post(`games/${game.id}/hints`, { level: game.hint_level + 1 });
        game.hint_level = hint.level;
        if (game === this.#game) this.#ui.hint.textContent = HINT_LABELS[hint.level];
        return hint;
      });
    });
  }

  async #consult(ask) {
    const game = this.#game;
    try {
      const { sentences } = await ask();
      if (game === this.#game) tell(this.#ui.notes, sentences);
    } catch (error) {
      complain(this.#ui.notes, error);
    }
  }
}
