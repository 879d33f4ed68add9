// The review as a chart: for each guess, the words left, then skill and luck on one scale.

import { element, fromTemplate, paragraphs } from "./dom.js";
import { strip } from "./tiles.js";

export function reviewChart({ moves, sentences }) {
  const ui = fromTemplate("review");
  const scales = {
    words: Math.log(moves[0].before + 1),
    tries: Math.max(0.5, ...moves.flatMap((move) => [move.lost, Math.abs(move.luck)])),
  };
  ui.moves.append(...moves.map((move) => panel(move, scales)));
  ui.summary.append(...paragraphs(sentences));
  return ui;
}

function panel({ row, before, after, lost, luck, sentence }, scales) {
  const share = (words) => Math.log(words + 1) / scales.words;
  const signed = (name, tries) => {
    const size = Math.abs(tries) / scales.tries / 2;
    const figure = (Math.abs(tries) < 0.005 ? "" : tries < 0 ? "−" : "+") + Math.abs(tries).toFixed(2);
    return line(name, figure, "signed", tries < 0 ? bar("loss", 0.5 - size, size) : bar("gain", 0.5, size));
  };
  const words = [bar("before", 0, share(before)), bar("left", 0, share(after))];
  // The sentence says all that the bars show.
  const chart = element(
    "div",
    { class: "chart", "aria-hidden": true },
    ...line("Words left", after.toLocaleString("en"), "", ...words),
    ...signed("Skill", -lost),
    ...signed("Luck", luck),
  );
  return element("li", {}, ...strip(row.letters, row.heats, `${row.guess}:`), chart, ...paragraphs([sentence]));
}

const bar = (kind, start, size) => element("span", { class: `bar ${kind}`, "--start": start, "--size": size });

const line = (name, figure, kind, ...bars) => [
  element("span", {}, name),
  element("span", { class: `track ${kind}` }, ...bars),
  element("b", {}, figure),
];
