// @ts-check
// Keeping a game within the window, under whatever stands above it: the masthead, a notice.

/**
 * Keep `--above` at the height of all that precedes `root` on the page.
 * @param {HTMLElement} root
 * @param {HTMLElement[]} watched Parts whose size may change.
 * @param {() => void} resized
 * @param {AbortSignal} signal
 */
export function keepFitted(root, watched, resized, signal) {
  const measure = () => {
    root.style.setProperty("--above", `${root.getBoundingClientRect().top + scrollY}px`);
    resized();
  };
  // In the next frame, since a size that changes within the observer's own call is an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const part of [document.body, ...watched]) observer.observe(part);
  signal.addEventListener("abort", () => observer.disconnect());
}
