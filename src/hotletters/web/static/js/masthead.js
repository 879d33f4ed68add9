// The bar at the top: the menu on small screens, the theme, the colours, and which page is open.

import { remember } from "./memory.js";

const [menu, nav, theme, palette, skip] = ["menu", "nav", "theme", "palette", "skip"].map((id) => document.getElementById(id));
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

const otherTheme = () => (root.dataset.theme === "dark" ? "light" : "dark");
const labelTheme = () => (theme.textContent = otherTheme() === "dark" ? "Dark theme" : "Light theme");
const otherPalette = () => (root.dataset.palette === "flame" ? "green" : "flame");
const labelPalette = () => (palette.textContent = otherPalette() === "flame" ? "Flame colours" : "Green colours");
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
  palette.addEventListener("click", () => {
    remember("palette.v1", (root.dataset.palette = otherPalette()));
    labelPalette();
  });
  systemDark.addEventListener("change", labelTheme);
  skip.addEventListener("click", focusPage);
  labelTheme();
  labelPalette();
}

export function markCurrent(name) {
  for (const link of nav.querySelectorAll("a")) link.setAttribute("aria-current", link.hash === `#${name}` && "page");
}
