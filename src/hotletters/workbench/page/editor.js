// @ts-check
// CodeMirror, with a tab for each file.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { element } from "../../web/static/js/dom.js";
import { stepped, suspects } from "./lines.js";
import { part } from "./setup.js";
import { Tabs } from "./tabs.js";

/** @typedef {import("./setup.js").Files} Files */
/** @typedef {import("./lines.js").LineMark & { file: string }} FileMark */

/** @type {import("@codemirror/state").AnnotationType<boolean>} */
const alreadySaved = Annotation.define();

// Nothing is closed automatically: typing a docstring in full would leave two quotes too many.
const COMMON = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  highlightActiveLine(),
  syntaxHighlighting(classHighlighter),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  EditorView.lineWrapping,
  // A dropped file is opened by the page, not pasted into the text.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  keymap.of([{ key: "Mod-Enter", run: () => true }]), // the page's key for Check
  keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
  suspects.field,
  stepped.field,
];

/** The one change that turns a text into another, so that the cursor stays. @param {string} old @param {string} text */
function difference(old, text) {
  let from = 0;
  let kept = 0;
  while (from < old.length && old[from] === text[from]) from++;
  const most = Math.min(old.length, text.length) - from;
  while (kept < most && old[old.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

export class Editor {
  /** @type {Map<string, EditorView>} */
  views = new Map();
  tabs = new Tabs(part("file-tabs"));
  #written;

  /**
   * @param {Files} written @param {Files} given
   * @param {(changed: Files) => void} onEdit
   * @param {(name: string) => import("@codemirror/state").Extension} marksFor
   */
  constructor(written, given, onEdit, marksFor) {
    this.#written = Object.keys(written);
    for (const [name, text] of Object.entries(written)) {
      const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const own = transactions.some((each) => each.docChanged && !each.annotation(alreadySaved));
        if (docChanged && own) onEdit({ [name]: state.doc.toString() });
      });
      this.#add(name, text, [listener, lintGutter(), marksFor(name)]);
    }
    for (const [name, text] of Object.entries(given)) {
      const note = element("p", { class: "given" }, `${name} is given to you. You can read it, but not change it.`);
      this.#add(name, text, EditorState.readOnly.of(true)).prepend(note);
    }
    this.tabs.select(this.#written[0]);
  }

  /** @param {string} name @param {string} text @param {import("@codemirror/state").Extension} extra */
  #add(name, text, extra) {
    const parent = element("div", { class: "file" });
    part("files").append(parent);
    this.tabs.add(name, parent);
    const label = EditorView.contentAttributes.of({ "aria-label": name, "aria-describedby": "editor-keys", tabindex: "0" });
    const language = name.endsWith(".py") ? pythonLanguage : [];
    this.views.set(name, new EditorView({ doc: text, parent, extensions: [COMMON, language, label, extra] }));
    return parent;
  }

  /** @returns {Files} */
  get files() {
    return Object.fromEntries(this.#written.map((name) => [name, String(this.views.get(name)?.state.doc)]));
  }

  /** @param {Files} files @param {{ saved?: boolean }} [options] With `saved`, this is no edit, and cannot be undone. */
  replace(files, { saved = false } = {}) {
    for (const name of this.#written.filter((each) => each in files)) {
      const view = /** @type {EditorView} */ (this.views.get(name));
      const old = view.state.doc.toString();
      const annotations = [alreadySaved.of(saved), Transaction.addToHistory.of(!saved)];
      if (old !== files[name]) view.dispatch({ changes: difference(old, files[name]), annotations });
    }
  }

  /** @param {typeof suspects} kind @param {FileMark[]} marks */
  mark(kind, marks) {
    for (const [name, view] of this.views) {
      view.dispatch({ effects: kind.replace.of(marks.filter(({ file }) => file === name)) });
    }
  }

  /** Bring a line into view, and with `focus` put the cursor on it. @param {string} file @param {number} line */
  reveal(file, line, { focus = false } = {}) {
    const view = this.views.get(file);
    if (!view) return;
    this.tabs.select(file);
    const { from, text } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
    const anchor = from + text.length - text.trimStart().length;
    const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 90 });
    view.dispatch(focus ? { effects, selection: { anchor } } : { effects });
    if (focus) view.focus();
  }
}
