// What follows a classic game: the verdict, the share, the review and another game.

import { get, post } from "./api.js";
import { announce, complain, element, fromTemplate } from "./dom.js";
import { recall, remember } from "./memory.js";
import { reviewChart } from "./review.js";
import { shareBox } from "./sharing.js";
import { capitals } from "./tiles.js";

export function ending({ id, end }, notes) {
  const ui = fromTemplate("ending");
  ui.verdict.textContent = `${end.won ? "On fire! You won" : "Gone cold"}: ${end.result}`;
  ui.verdict.classList.toggle("won", end.won);
  ui.answer.textContent = capitals(end.answer);

  const showShare = () => ui.sharing.replaceChildren(shareBox(ui.plain.checked ? end.plain_share : end.share));
  ui.plain.checked = recall("plainShare", false);
  ui.plain.addEventListener("change", () => {
    remember("plainShare", ui.plain.checked);
    showShare();
  });
  showShare();

  ui.again.addEventListener("click", async () => {
    try {
      location.hash = `game/${(await post(`games/${id}/again`)).id}`;
    } catch (error) {
      complain(notes, error);
    }
  });
  ui.review.addEventListener("click", () => showReview(id, ui.reviewed));
  return ui.root;
}

async function showReview(id, place) {
  const waiting = element("p", { class: "card" }, "The coach is thinking…");
  place.replaceChildren(waiting);
  announce(waiting.textContent);
  try {
    const chart = reviewChart(await get(`games/${id}/review`));
    place.replaceChildren(chart.root);
    chart.heading.focus({ preventScroll: true });
    chart.root.scrollIntoView({ block: "nearest" });
  } catch (error) {
    waiting.textContent = error.message;
    announce(error.message);
  }
}
