// @ts-check
// The list of a player's past games. Each opens its board and its review.

import { dated, get } from "./api.js";
import { complain, element, fromTemplate } from "./dom.js";
import { capitals } from "./tiles.js";

export async function historyCard() {
  const ui = fromTemplate("history");
  const addGames = async () => {
    const skip = ui.games.children.length;
    const { games, more } = await get(`${dated("history")}&skip=${skip}`);
    if (skip !== ui.games.children.length) return; // A second press has been answered already.
    ui.games.append(...games.map(pastGame));
    ui.more.hidden = !more;
    if (skip) ui.games.children[skip]?.querySelector("a").focus();
  };
  await addGames();
  ui.more.addEventListener("click", () => addGames().catch((error) => complain(ui.notes, error)));
  ui.root.hidden = !ui.games.children.length;
  return ui.root;
}

/** @param {{ id: string, answer: string, result: string, occasion: string, meaning: string | null }} game */
function pastGame({ id, answer, result, occasion, meaning }) {
  return element(
    "li",
    {},
    element("a", { href: `#game/${id}` }, element("bdi", {}, capitals(answer))),
    element("b", {}, result),
    element("span", { class: "aside" }, occasion),
    ...(meaning ? [element("p", { class: "aside", dir: "auto" }, meaning)] : []),
  );
}
