// @ts-check
// A button for what cannot be undone: the first press only asks.

const DOUBLE_CLICK = 2;

/**
 * @param {HTMLButtonElement} button
 * @param {string} question The button's label between the two presses.
 * @param {{ ask: () => void, act: () => void }} steps
 * @returns {() => void} Takes the question back.
 */
export function onSecondPress(button, question, { ask, act }) {
  const label = button.textContent;
  const reset = () => void (button.textContent = label);
  button.addEventListener("blur", reset);
  button.addEventListener("click", (event) => {
    if (button.textContent !== question) {
      button.textContent = question;
      ask();
    } else if (event.detail < DOUBLE_CLICK) {
      reset();
      act();
    }
  });
  return reset;
}
