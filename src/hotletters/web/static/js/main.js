// Which page the address names. Ids stay after the #, so they reach no log and no other site.

import { dated, get, post } from "./api.js";
import { choosePage } from "./choose.js";
import { ClassicPage } from "./classic.js";
import { CoachPage } from "./coach.js";
import { createPage } from "./create.js";
import { element, fromTemplate } from "./dom.js";
import { LitePage, liteStartPage } from "./lite.js";
import { markCurrent, startMasthead } from "./masthead.js";
import { settings } from "./memory.js";
import { statisticsPage } from "./statistics.js";
import { HEAT_NAMES, strip } from "./tiles.js";

// Each gives a page: a `root`, and perhaps an element to `focus`. `signal` ends with the page.
const PAGES = new Map(
  Object.entries({
    today: (_, signal) => dailyPage(null, signal),
    day: dailyPage,
    practice: (_, signal) => dealtPage(post("games", { ...settings(), random: true }), signal),
    link: (id, signal) => dealtPage(post(dated(`links/${id}/games`)), signal),
    game: async (id, signal) => new ClassicPage(await get(`games/${id}`), signal),
    lite: async (id, signal) => (id ? new LitePage(await get(`lite/${id}`), signal) : liteStartPage()),
    room: async (id, signal) => new LitePage(await post(`rooms/${id}/join`), signal),
    choose: choosePage,
    create: createPage,
    coach: () => new CoachPage(),
    statistics: statisticsPage,
    help: helpPage,
  }),
);

let leaving = new AbortController();
let page;

async function dailyPage(day, signal) {
  const wanted = settings();
  const game = await post(dated("games"), { ...wanted, day });
  const fixed = game.mode !== wanted.mode || game.tries !== wanted.tries;
  const opening = fixed ? ["This game’s mode and tries were fixed by its first guess."] : [];
  // While it is in play the address names its date, so that a reload after midnight keeps it.
  const onChange = ({ rows, end }) => {
    if (!day && !signal.aborted) history.replaceState(null, "", rows.length && !end ? `#day/${game.day}` : "#today");
  };
  return new ClassicPage(game, signal, { opening, onChange });
}

/** The address becomes the game's own, so that a reload shows it and deals no other. */
async function dealtPage(dealing, signal) {
  const game = await dealing;
  if (!signal.aborted && !game.day) history.replaceState(null, "", `#game/${game.id}`);
  return new ClassicPage(game, signal);
}

function helpPage() {
  const ui = fromTemplate("help");
  for (const place of ui.root.querySelectorAll("[data-tiles]")) {
    const pairs = place.dataset.tiles.split(" ").map((pair) => pair.split(":"));
    const spoken = pairs.length > 1 && pairs.map(([letter, heat]) => `${letter} ${HEAT_NAMES[heat]}`).join(", ");
    place.append(...strip(pairs.map(([letter]) => letter), pairs.map(([, heat]) => heat), spoken));
  }
  return ui;
}

function problemPage(message) {
  const home = element("a", { class: "button primary", href: "#today" }, "Play today’s puzzle");
  const retry = element("button", { onclick: open }, "Try again");
  const card = element("div", { class: "card" }, element("p", {}, message), element("div", { class: "actions" }, home, retry));
  return { root: element("section", { class: "sheet" }, element("h1", {}, "That did not open"), card) };
}

function focusPage() {
  (page.focus ?? page.root.querySelector("h1")).focus({ preventScroll: true });
}

async function open() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, id = ""] = (location.hash.slice(1) || "today").split("/");
  const make = PAGES.get(name) ?? (() => problemPage("There is no such page."));
  // Chats and mail often glue punctuation to the end of a link.
  const made = await (async () => make(id.match(/^[\w-]*/)[0], signal))().catch((error) => problemPage(error.message));
  if (signal.aborted) return;
  page = made;
  document.getElementById("page").replaceChildren(page.root);
  const heading = page.root.querySelector("h1");
  heading.tabIndex = -1;
  document.title = `${heading.textContent} · Hot Letters`;
  markCurrent(name);
  scrollTo(0, 0);
  focusPage();
}

startMasthead(focusPage);
addEventListener("hashchange", open);
// In a tab left open overnight, Today must give the new day, though the address stays the same.
addEventListener("click", (event) => event.target.closest("a")?.href === location.href && open());
open();
