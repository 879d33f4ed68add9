// Lite: setting a secret, and the page of a game, on one device or in a room.

import { get, post } from "./api.js";
import { announce, complain, counted, element, fromTemplate, inOrder, onSubmit, tell, unseen } from "./dom.js";
import { watchRoom } from "./live.js";
import { recall, remember } from "./memory.js";
import { invitation } from "./sharing.js";

export function liteStartPage() {
  const ui = fromTemplate("lite-start");
  const last = recall("lastLite", null);
  ui.resume.hidden = !last;
  ui.resumeLink.href = `#${last}`;
  onSubmit(ui.form, ui.notes, async ({ secret, place }) => {
    const { id } = await post(place.value, { secret: secret.value });
    location.hash = `${place.value === "rooms" ? "room" : "lite"}/${id}`;
  });
  return ui;
}

export class LitePage {
  #ui = fromTemplate("lite");
  #queue = inOrder();
  #game;
  #path;

  /** A room's view is a game's with a `role`, a `round` and more. */
  constructor(game, signal) {
    const ui = this.#ui;
    this.root = ui.root;
    this.#path = `${game.role ? "rooms" : "lite"}/${game.id}`;
    this.#draw(game);
    this.focus = ui.form.hidden ? null : ui.entry;
    ui.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const guess = ui.entry.value;
      ui.entry.value = "";
      if (guess) this.#queue(() => this.#play(guess)); // A stray Enter should not cost ten points.
    });
    onSubmit(ui.rematch, ui.notes, ({ secret }) => this.#rematch(secret));
    if (game.role) {
      watchRoom(game.id, signal, (room) => this.#update(room), (error) => complain(ui.notes, error));
    }
  }

  async #play(guess) {
    const { history, round, end } = this.#game;
    if (end) return;
    tell(this.#ui.notes, []);
    try {
      this.#update(await post(`${this.#path}/guesses`, { guess, turn: history.length + 1, round }));
    } catch (error) {
      if (error.status === 409) this.#update(await get(this.#path));
      this.#ui.entry.value ||= guess;
      complain(this.#ui.notes, error);
    }
  }

  async #rematch(field) {
    const { role, round } = this.#game;
    const secret = field.value;
    if (role) this.#update(await post(`${this.#path}/rematch`, { secret, round }));
    else location.hash = `lite/${(await post("lite", { secret })).id}`;
    field.value = "";
  }

  /** A reply and an event can overtake each other, so only a later state is taken. */
  #update(game) {
    const before = this.#game;
    const progress = ({ round, history, joined }) => [round ?? 0, history.length, joined ? 1 : 0];
    const step = progress(game).map((figure, index) => figure - progress(before)[index]).find(Boolean);
    if (!(step > 0)) return;
    const newRound = game.round !== before.round;
    this.#draw(game);
    const { entry, form, lead, title, verdict } = this.#ui;
    const turns = game.history.slice(newRound ? 0 : before.history.length);
    const said = turns.map(({ guess, slots, score }) => `${guess}: ${spoken(slots)}. Score ${score}.`);
    announce(...(said.length ? said : [lead.textContent]));
    if (game.end) verdict.focus();
    else if (newRound) (form.hidden ? title : entry).focus();
    else if (!form.hidden) form.scrollIntoView({ block: "nearest" });
  }

  #draw(game) {
    const ui = this.#ui;
    const { id, role, round, joined, end, score, history, length } = (this.#game = game);
    remember("lastLite", end && !role ? null : `${role ? "room" : "lite"}/${id}`);
    ui.title.textContent = round > 1 ? `Lite, round ${round}` : "Lite";
    ui.lead.textContent = situation(game);
    ui.invitation.hidden = !role || joined;
    if (!ui.invitation.hidden) ui.invitation.replaceChildren(...invitation("Invite player two", game.url, this.#path));
    ui.score.textContent = score;
    ui.gauge.style.setProperty("--size", Math.max(0, Math.min(1, score / 100)));
    ui.table.hidden = !history.length;
    ui.history.replaceChildren(...history.map(historyRow));
    ui.prompt.textContent = `The secret has ${counted(length, "letter")}. Your guess`;
    ui.form.hidden = Boolean(end) || role === "setter";
    ui.verdict.hidden = !end;
    ui.verdict.textContent = end?.sentence ?? "";
    ui.rematch.hidden = !end || role === "setter";
  }
}

function situation({ role, joined, end, length }) {
  if (role !== "setter") {
    return end ? "The round is over. Swap roles for a rematch." : "Find the secret before your points run out.";
  }
  if (end) return "The round is over. The other player can now set a secret for you.";
  const others = joined ? "The other player is here: their guesses appear below." : "Waiting for player two.";
  return `Your secret has ${counted(length, "letter")}. ${others}`;
}

const spoken = (slots) => slots.map((slot) => ({ "-": "miss", " ": "space" })[slot] ?? slot).join(", ");

function historyRow({ guess, slots, score }) {
  const cells = slots.map((slot) => element("span", { class: slot === "-" ? "cold" : "fire" }, slot));
  return element(
    "tr",
    {},
    element("td", {}, element("bdi", {}, guess)),
    element("td", {}, element("span", { class: "slots", "aria-hidden": true }, ...cells), unseen(spoken(slots))),
    element("td", {}, score),
  );
}
