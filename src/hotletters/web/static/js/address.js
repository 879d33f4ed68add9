// @ts-check
// A daily puzzle's address names all that was chosen for it, so that `#today` is always the
// puzzle that everyone plays: `#day/2026-03-01/6-letters_8-tries_hard_easy`.

import { recall } from "./memory.js";

/** @typedef {{ length: number, tries: number, mode: string, easy: boolean }} Rules */

/** The mode last chosen for today's own puzzle. It is all that Today takes from earlier choices. */
export const DAILY_MODE = "dailyMode.v1";

/** @type {Rules} */
const USUAL_RULES = { length: 5, tries: 6, mode: "normal", easy: false };

/** @returns {Rules} What was last chosen for practice. */
export const practiceRules = () => ({ ...USUAL_RULES, ...recall("settings", {}) });

/** @param {Rules} rules */
export const isUsualPuzzle = ({ length, tries, easy }) => length === USUAL_RULES.length && tries === USUAL_RULES.tries && !easy;

/**
 * @param {string} day
 * @param {Rules} rules
 */
export function dayAddress(day, rules) {
  const { length, tries, mode, easy } = rules;
  const usual = isUsualPuzzle(rules) && mode === recall(DAILY_MODE, USUAL_RULES.mode);
  return usual ? `day/${day}` : `day/${day}/${length}-letters_${tries}-tries_${mode}${easy ? "_easy" : ""}`;
}

/**
 * @param {string} [text] What follows the date.
 * @returns {Rules}
 */
export function rulesOfAddress(text = "") {
  const [, length, tries, mode, easy] = text.match(/^(\d\d?)-letters_(\d\d?)-tries_(normal|hard|strict)(_easy)?/) ?? [];
  if (!length) return { ...USUAL_RULES, mode: recall(DAILY_MODE, USUAL_RULES.mode) };
  return { length: Number(length), tries: Number(tries), mode, easy: Boolean(easy) };
}

/** @param {number} daysAhead */
export function localDate(daysAhead) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + daysAhead)).toISOString().slice(0, 10);
}
