// Choosing a puzzle and its rules, which then hold for Practice too.

import { DAILY_MODE, dayAddress, isUsualPuzzle, localDate, practiceRules } from "./address.js";
import { fromTemplate } from "./dom.js";
import { remember } from "./memory.js";

export function choosePage() {
  const ui = fromTemplate("choose");
  ui.rules.replaceWith(fromTemplate("rules").root);
  const { kind, day, letters, easy, mode, tries } = ui.form.elements;
  const chosen = practiceRules();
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
    const rules = { length: +letters.value, tries: +tries.value, mode: mode.value, easy: easy.checked };
    const today = kind.value === "today";
    remember("settings", rules);
    if (today && isUsualPuzzle(rules)) remember(DAILY_MODE, rules.mode);
    if (kind.value === "practice" || (today && isUsualPuzzle(rules))) location.hash = kind.value;
    else location.hash = dayAddress(today ? "today" : day.value, rules);
  });
  return ui;
}
