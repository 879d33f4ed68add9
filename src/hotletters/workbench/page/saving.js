// @ts-check
// The student's work in this browser's storage, with its earlier versions.
// `docs/workbench.md` gives the format.

/** @typedef {import("./setup.js").Files} Files */
/** @typedef {{ key: string, time: number, reason: string, files: Files }} Version */

const FORMAT = 1;
const MOST_VERSIONS = 50;
const MOST_VERSION_TEXT = 600_000;
const VERSION_EVERY_MS = 3 * 60_000;
const LARGE_DELETION = 200;

/** @param {Files} one @param {Files} other */
const same = (one, other) => Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);

/** @param {Files} files */
const sizeOf = (files) => Object.values(files).join("").length;

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** What is stored, or nothing if it has another format or is damaged. @param {string | null} text */
function parsed(text) {
  try {
    const stored = JSON.parse(text ?? "");
    const sound = stored.format === FORMAT && Object.values(stored.files).every((each) => typeof each === "string");
    return sound ? stored : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @typedef {object} Listener
 * @property {(saved: boolean) => void} onSave
 * @property {(files: Files) => void} onOtherTab Another tab changed the work, and this one follows.
 * @property {() => void} onConflict Both changed it. The other's work became an earlier version.
 */

export class SavedWork {
  #key;
  #starter;
  #listener;
  /** The stored text that this tab last read or wrote. @type {string | null} */
  #known = null;
  #lastVersion = Date.now();
  /** @type {Files} */
  files;
  saved = true;

  /** @param {string} name @param {Files} starter @param {Listener} listener */
  constructor(name, starter, listener) {
    this.#key = `hotletters-workbench ${location.pathname.replace(/[^/]*$/, "")} ${name}`;
    this.#starter = starter;
    this.#listener = listener;
    this.files = starter;
    try {
      this.#read();
      localStorage.setItem(`${this.#key} trial`, "?");
      localStorage.removeItem(`${this.#key} trial`);
    } catch {
      this.saved = false;
    }
    addEventListener("storage", ({ key }) => {
      if (key === this.#key || key === null) this.#follow();
    });
  }

  /** A file that was never changed is not stored, so it follows a corrected starter. */
  #read() {
    const text = localStorage.getItem(this.#key);
    const stored = parsed(text);
    if (text !== null && !stored) throw new Error("The stored work has another format.");
    this.#known = text;
    this.files = { ...this.#starter, ...stored?.files };
  }

  #follow() {
    const text = localStorage.getItem(this.#key);
    if (!this.saved || text === this.#known) return;
    if (!parsed(text)) return this.save(this.files);
    this.#read();
    this.#listener.onOtherTab(this.files);
  }

  /** @param {Files} changed */
  save(changed) {
    const files = { ...this.files, ...changed };
    if (sizeOf(this.files) - sizeOf(files) > LARGE_DELETION) this.keepVersion("Before a large deletion");
    else if (Date.now() - this.#lastVersion > VERSION_EVERY_MS) this.keepVersion("While typing");
    this.files = files;
    try {
      this.#keepRival();
      const edited = Object.entries(files).filter(([name, text]) => text !== this.#starter[name]);
      const text = JSON.stringify({ format: FORMAT, files: Object.fromEntries(edited) });
      this.#write(this.#key, text);
      this.#known = text;
      this.saved = true;
    } catch {
      this.saved = false;
    }
    this.#listener.onSave(this.saved);
  }

  /** Work that another tab stored without this one hearing of it must not be lost. */
  #keepRival() {
    const text = localStorage.getItem(this.#key);
    if (text === null || text === this.#known) return;
    const rival = parsed(text);
    if (!rival) throw new Error("The stored work has another format.");
    this.#addVersion("From another tab", { ...this.#starter, ...rival.files });
    this.#listener.onConflict();
  }

  /** Keep the present work as a version. Returns whether it is safe. @param {string} reason */
  keepVersion(reason) {
    this.#lastVersion = Date.now();
    try {
      const [newest] = this.versions();
      if (!same(this.files, this.#starter) && !(newest && same(this.files, newest.files))) {
        this.#addVersion(reason, this.files);
      }
      return true;
    } catch {
      return same(this.files, this.#starter);
    }
  }

  /** Each has a key of its own, so that two tabs cannot undo each other's. @param {string} reason @param {Files} files */
  #addVersion(reason, files) {
    const time = Math.max(Date.now(), (this.versions()[0]?.time ?? 0) + 1);
    this.#write(`${this.#key} version ${time}`, JSON.stringify({ format: FORMAT, time, reason, files }));
    let size = 0;
    this.versions().forEach((version, place) => {
      size += sizeOf(version.files);
      if (place >= MOST_VERSIONS || (place > 1 && size > MOST_VERSION_TEXT)) localStorage.removeItem(version.key);
    });
  }

  /** The newest first. @returns {Version[]} */
  versions() {
    return storedKeys()
      .filter((key) => key.startsWith(`${this.#key} version `))
      .map((key) => ({ key, ...parsed(localStorage.getItem(key)) }))
      .filter((version) => version.files)
      .sort((one, other) => other.time - one.time);
  }

  /** When storage is full, the oldest versions make room. @param {string} key @param {string} text */
  #write(key, text) {
    for (;;) {
      try {
        return localStorage.setItem(key, text);
      } catch (error) {
        const oldest = this.versions().slice(1).pop();
        if (!oldest) throw error;
        localStorage.removeItem(oldest.key);
      }
    }
  }
}
