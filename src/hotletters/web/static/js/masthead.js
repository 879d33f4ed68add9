// The bar at the top: the menu on small screens, the theme, and which page is open.

import { remember } from "./memory.js";

const [menu, nav, theme, skip] = ["menu", "nav", "theme", "skip"].map((id) => document.getElementById(id));
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

const otherTheme = () => (root.dataset.theme === "dark" ? "light" : "dark");
const labelTheme = () => (theme.textContent = otherTheme() === "dark" ? "Dark theme" : "Light theme");
const openMenu = (open) => menu.setAttribute("aria-expanded", open);

export function startMasthead(focusPage) {
  menu.addEventListener("click", () => openMenu(menu.getAttribute("aria-expanded") !== "true"));
  nav.addEventListener("click", (event) => event.target.closest("a") && openMenu(false));
  nav.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    openMenu(false);
    menu.focus();
  });
  theme.addEventListener("click", () => {
    remember("theme", (root.dataset.theme = otherTheme()));
    labelTheme();
  });
  systemDark.addEventListener("change", labelTheme);
  skip.addEventListener("click", focusPage);
  labelTheme();
}

export function markCurrent(name) {
  for (const link of nav.querySelectorAll("a")) link.setAttribute("aria-current", link.hash === `#${name}` && "page");
}
