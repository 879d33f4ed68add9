// Building the page. Text only ever enters it as text nodes.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    // The content security policy forbids style attributes, but not properties.
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** A copy of a template: its `root`, and each element that has a `data-ref`, by that name. */
export function fromTemplate(id) {
  const root = document.importNode(document.getElementById(id).content, true).firstElementChild;
  const parts = [...root.querySelectorAll("[data-ref]")].map((node) => [node.dataset.ref, node]);
  return { root, ...Object.fromEntries(parts) };
}

export const paragraphs = (sentences) => sentences.map((text) => element("p", {}, text));

export const unseen = (text) => element("span", { class: "unseen" }, text);

export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** Have a screen reader say this. A new node is read even when its words are the same. */
export function announce(...sentences) {
  document.getElementById("announcer").replaceChildren(element("p", {}, sentences.join(" ")));
}

export function tell(notes, sentences, { problem = false } = {}) {
  notes.replaceChildren(...paragraphs(sentences));
  notes.classList.toggle("problem", problem);
  if (sentences.length) announce(...sentences);
}

export const complain = (notes, error) => tell(notes, [error.message], { problem: true });

/** Run `action` on each submission, one at a time, and show its failure in `notes`. */
export function onSubmit(form, notes, action) {
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    tell(notes, []);
    try {
      await action(form.elements);
    } catch (error) {
      complain(notes, error);
    }
    busy = false;
  });
}
