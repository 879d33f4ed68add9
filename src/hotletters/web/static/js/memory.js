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
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
}

export function forget(name) {
  fallback.delete(name);
  try {
    localStorage.removeItem(name);
  } catch {
    // Storage is blocked, so nothing is in it.
  }
}

export function namesStarting(prefix) {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  } catch {
    return [];
  }
}
