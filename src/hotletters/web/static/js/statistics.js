// Statistics, and moving games in and out.

import { dated, get, post } from "./api.js";
import { complain, element, fromTemplate, tell, unseen } from "./dom.js";
import { historyCard } from "./history.js";

export async function statisticsPage() {
  const ui = fromTemplate("statistics");
  await draw(ui);
  ui.file.addEventListener("change", async () => {
    try {
      const { notes } = await post("import", ui.file.files[0]);
      await draw(ui);
      tell(ui.notes, notes);
    } catch (error) {
      complain(ui.notes, error);
    }
    ui.file.value = "";
  });
  return ui;
}

async function draw(ui) {
  const { played, win_rate, average_guesses, current_streak, best_streak, hinted, distribution, lite } = await get(dated("statistics"));
  showFigures(ui.figures, {
    Played: played,
    Won: `${win_rate}%`,
    ...(average_guesses ? { "Average guesses": average_guesses } : {}),
    "Daily streak": current_streak,
    "Best streak": best_streak,
    "With hints": hinted,
  });
  const scores = lite.won ? { "Best score": lite.best_score, Average: lite.average_score } : {};
  showFigures(ui.lite, { Played: lite.played, Won: lite.won, ...scores });
  const most = Math.max(1, ...Object.values(distribution));
  ui.histogram.replaceChildren(...Object.entries(distribution).map(([count, wins]) => histogramRow(count, wins, most)));
  ui.history.replaceChildren(await historyCard());
}

function showFigures(list, figures) {
  const pair = ([name, figure]) => element("div", {}, element("dt", {}, name), element("dd", {}, figure));
  list.replaceChildren(...Object.entries(figures).map(pair));
}

function histogramRow(count, wins, most) {
  const bar = element("span", { class: `bar ${wins === most ? "most" : "left"}`, "--size": wins / most });
  return element(
    "li",
    {},
    element("span", {}, unseen("In "), count, unseen(":")),
    element("span", { class: "track" }, bar),
    element("b", {}, wins, unseen(wins === 1 ? " win" : " wins")),
  );
}
