// What this browser remembers between visits. The site works without it.

const fallback = new Map();

export function recall(name, otherwise) {
  try {
    return fallback.get(name) ?? JSON.parse(localStorage.getItem(name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}

export const settings = () => ({ length: 5, tries: 6, mode: "normal", easy: false, ...recall("settings") });
