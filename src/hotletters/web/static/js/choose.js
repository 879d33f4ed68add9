// Choosing a puzzle and its rules, which then hold for Today and Practice too.

import { fromTemplate } from "./dom.js";
import { remember, settings } from "./memory.js";

export function choosePage() {
  const ui = fromTemplate("choose");
  ui.rules.replaceWith(fromTemplate("rules").root);
  const { kind, day, letters, easy, mode, tries } = ui.form.elements;
  const chosen = settings();
  letters.value = chosen.length;
  mode.value = chosen.mode;
  tries.value = chosen.tries;
  easy.checked = chosen.easy;
  day.max = localDate(0);
  day.value = localDate(-1);

  ui.form.addEventListener("change", () => {
    ui.dayField.hidden = day.disabled = kind.value !== "day";
  });
  ui.form.addEventListener("submit", (event) => {
    event.preventDefault();
    remember("settings", { length: +letters.value, tries: +tries.value, mode: mode.value, easy: easy.checked });
    location.hash = kind.value === "day" ? `day/${day.value}` : kind.value;
  });
  return ui;
}

function localDate(daysAhead) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + daysAhead)).toISOString().slice(0, 10);
}
