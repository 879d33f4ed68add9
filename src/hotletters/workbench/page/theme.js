// @ts-check
// The switch between light and dark. The games' site keeps the same choice.

import { remember } from "../../web/static/js/memory.js";
import { part } from "./setup.js";

const { dataset } = document.documentElement;
const other = () => (dataset.theme === "dark" ? "light" : "dark");
const label = () => (part("theme").textContent = other() === "dark" ? "Dark theme" : "Light theme");

part("theme").addEventListener("click", () => remember("theme", (dataset.theme = other())));
new MutationObserver(label).observe(document.documentElement, { attributeFilter: ["data-theme"] });
label();
