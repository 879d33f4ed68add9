// Making a link to a challenge or to a teacher's list.

import { post } from "./api.js";
import { element, fromTemplate, onSubmit } from "./dom.js";
import { ListPicker } from "./listpicker.js";
import { invitation } from "./sharing.js";

export function createPage() {
  const ui = fromTemplate("create");
  const picker = new ListPicker();
  ui.rules.replaceWith(fromTemplate("rules").root);
  ui.listFields.prepend(picker.root);
  ui.form.addEventListener("change", () => {
    const list = ui.form.elements.kind.value === "list";
    ui.wordField.hidden = list;
    ui.listFields.hidden = !list;
  });

  // This screen may be on the classroom's projector, so the words and the link never share it.
  function showLink(shown) {
    ui.form.hidden = ui.lead.hidden = shown;
    ui.made.hidden = !shown;
    ui.root.classList.toggle("projected", shown);
    (shown ? ui.made.querySelector("h2") : ui.root.querySelector("h1")).focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  onSubmit(ui.form, ui.notes, async ({ kind, word, daily, mode, tries }) => {
    const single = kind.value === "word";
    const words = single ? { word: word.value } : { ...(await picker.chosen()), daily: daily.checked };
    const link = await post("links", { ...words, mode: mode.value, tries: +tries.value });
    word.value = "";
    ui.made.replaceChildren(
      ...invitation(single ? "Your challenge is ready" : "Your list is ready", link.url, `links/${link.id}`),
      element("a", { class: "button", href: `#link/${link.id}` }, "Try it yourself"),
      element("button", { onclick: () => showLink(false) }, "Make another"),
    );
    showLink(true);
  });
  return ui;
}
