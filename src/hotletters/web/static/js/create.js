// Making a link to a challenge or to a teacher's list.

import { post } from "./api.js";
import { counted, element, fromTemplate, onSubmit, paragraphs } from "./dom.js";
import { invitation } from "./sharing.js";

export function createPage() {
  const ui = fromTemplate("create");
  ui.rules.replaceWith(fromTemplate("rules").root);
  ui.form.addEventListener("change", () => {
    const list = ui.form.elements.kind.value === "list";
    ui.wordField.hidden = list;
    ui.listFields.hidden = !list;
  });
  onSubmit(ui.form, ui.notes, async ({ kind, word, list, daily, mode, tries }) => {
    ui.made.hidden = true;
    const single = kind.value === "word";
    const words = single ? { word: word.value } : { list: list.value, daily: daily.checked };
    const link = await post("links", { ...words, mode: mode.value, tries: +tries.value });
    const heading = single ? "Your challenge is ready" : `Your list of ${counted(link.words, "word")} is ready`;
    ui.made.replaceChildren(
      ...invitation(heading, link.url, `links/${link.id}`),
      ...paragraphs(link.skipped),
      ...(single ? [] : [wordsFound(link)]),
      element("a", { class: "button", href: `#link/${link.id}` }, "Try it yourself"),
    );
    ui.made.hidden = false;
    ui.made.querySelector("h2").focus();
  });
  return ui;
}

/** Folded away, since this screen may be on the classroom's projector. */
function wordsFound({ words, first_words: shown }) {
  const text = shown.join(", ") + (words > shown.length ? ", …" : "");
  return element("details", {}, element("summary", {}, "Check the words that were found"), ...paragraphs([text]));
}
