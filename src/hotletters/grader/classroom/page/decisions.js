// @ts-check
// The form beside each student's work, and the adjustments.csv that is saved from it.

/** @typedef {Record<string, string>} Cells */
/**
 * `students` has each one's id, name and whether the roster has no sure place for their work.
 * `rows` has the lines of adjustments.csv that this report was made with, by students' numbers.
 * @type {{columns: string[], students: [string, string, boolean][], rows: Record<string, Cells>}}
 */
const { columns, students, rows } = JSON.parse(document.getElementById("decisions")?.textContent ?? "");

const FIELDS = ["score", "extension", "same_as", "note"];
const SCORE = /^((\d+[.,]?\d*|[.,]\d+) ?%?|ex|excused)?$/i;
const EXTENSION = /^(\d{1,3}([.,]\d+)? ?(d|days?|h|hours?)?|\d{4}-\d\d-\d\d([ T]\d\d?:\d\d.*)?)?$/i;
const bar = /** @type {HTMLElement} */ (document.getElementById("unsaved"));
/** @type {Set<number>} */
const unsaved = new Set();
/** @type {Map<number, string>} */
const problems = new Map();

/** @param {string} message */
function say(message) {
  bar.hidden = false;
  for (const line of document.querySelectorAll("#unsaved p, .decision p")) line.textContent = message;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {number} number
 */
function addForm(dialog, number) {
  const [id, name, isUnplaced] = students[number - 1] ?? ["", "", false];
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("decision"));
  const form = /** @type {HTMLElement} */ (document.importNode(template.content, true).firstElementChild);
  const field = (/** @type {string} */ key) => /** @type {HTMLInputElement} */ (form.querySelector(`[name=${key}]`));
  const saved = rows[number] ?? { id, name };
  const [score, excused] = [field("score"), field("excused")];
  for (const key of FIELDS) field(key).value = saved[key] ?? "";
  excused.checked = score.disabled = /^ex/i.test(score.value);
  if (excused.checked) score.value = "";
  const sameAs = /** @type {HTMLElement} */ (field("same_as").parentElement);
  sameAs.hidden = !isUnplaced && !saved.same_as;

  form.addEventListener("input", () => {
    score.disabled = excused.checked;
    const entered = Object.fromEntries(FIELDS.map((key) => [key, field(key).value.trim()]));
    rows[number] = { ...saved, ...entered, ...(excused.checked ? { score: "EX" } : {}) };
    const problem = (/** @type {string} */ key, /** @type {RegExp} */ pattern, /** @type {string} */ advice) => {
      const value = rows[number]?.[key] ?? "";
      field(key).setCustomValidity(pattern.test(value) || (!problems.has(number) && value === saved[key]) ? "" : advice);
      return field(key).validationMessage;
    };
    const found = [
      problem("score", SCORE, `Give the final score of ${name} as a number, such as 8.5, with no sign.`),
      problem("extension", EXTENSION, `Give the extension of ${name} as days, or as a date such as 2026-10-05.`),
    ].join(" ").trim();
    if (found) problems.set(number, found);
    else problems.delete(number);
    unsaved.add(number);
    say(found || `Decisions on ${unsaved.size === 1 ? "1 student" : `${unsaved.size} students`} are not saved yet.`);
  });
  if (!id && !rows[number]) form.replaceChildren("Another student has the same name, and neither has an id. Rename one's folder to adjust them.");
  dialog.querySelector(".halves, .whole")?.before(form);
}

/**
 * Quoted, and never a formula to a spreadsheet. Reading the file takes the apostrophes out again.
 * @param {string} text
 */
function cell(text) {
  const parts = text.split(";").map((part) => (/^[ "]*[=+\-@]/.test(part.normalize("NFKC")) ? `'${part}` : part));
  return `"${parts.join(";").replaceAll('"', '""')}"`;
}

function save() {
  if (problems.size) {
    say(`Nothing was saved. ${[...problems.values()].join(" ")}`);
    return;
  }
  const filled = Object.values(rows).filter((row) => columns.some((key) => key !== "id" && key !== "name" && row[key]));
  const lines = [columns, ...filled.map((row) => columns.map((key) => row[key] ?? ""))];
  const text = lines.map((line) => `${line.map(cell).join(",")}\r\n`).join("");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  link.download = "adjustments.csv";
  link.click();
  unsaved.clear();
  say("Now move the download into this report's folder, under the name adjustments.csv, and run the same command again.");
}

document.addEventListener("student", (event) => {
  const { dialog, number } = /** @type {CustomEvent} */ (event).detail;
  addForm(dialog, number);
});
document.addEventListener("click", (event) => {
  if (/** @type {Element} */ (event.target).closest("[data-save]")) save();
});
window.addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

export {};
