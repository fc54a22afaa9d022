// What the player has told the helper: a text, and how to read it. Every tab shares one.

/** @import { Setup } from "../types.js" */

import { recall, remember } from "../memory.js";

/**
 * @typedef {object} Clues
 * @property {string} text
 * @property {Setup} setup Only what the player chose. The clues say the rest.
 * @property {string} labels
 * @property {boolean} swap
 */

/** @typedef {{ clues: Clues, other: Clues | null, undone: boolean }} Pages `other` is Undo's. */

/** @type {Clues} */
export const BLANK = { text: "", setup: {}, labels: "", swap: false };

/** @returns {Pages} */
function stored() {
  // Release 0.1 keeps the board and the text under names of their own.
  const { setup, inferred } = recall("helper", { setup: {}, inferred: true });
  const clues = { ...BLANK, text: recall("helper text", ""), setup: inferred ? {} : setup };
  return recall("helper sheet", { clues, other: null, undone: false });
}

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Sheet {
  #pages = stored();
  /** What the storage held at the last look. It lags behind if it cannot be written. */
  #seen = this.#pages;
  #onChange;

  /**
   * @param {(typed: boolean) => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(onChange, signal) {
    this.#onChange = onChange;
    // A tab that was asleep may have missed the storage's event.
    for (const event of ["storage", "focus", "pageshow"])
      addEventListener(event, () => this.#catchUp(), { signal });
  }

  get clues() {
    this.#catchUp();
    return this.#pages.clues;
  }

  /** What `undo` would do, if anything. */
  get undoLabel() {
    return this.#pages.other && (this.#pages.undone ? "Redo" : "Undo");
  }

  /** The browser's own undo covers typing. @param {Partial<Clues>} change */
  type(change) {
    const clues = { ...this.clues, ...change };
    this.#write({ ...this.#pages, clues }, true);
  }

  /** A change that Undo takes back. @param {Partial<Clues>} change */
  change(change) {
    const before = this.clues;
    const clues = { ...before, ...change };
    this.#write(same(clues, before) ? this.#pages : { clues, other: before, undone: false }, false);
  }

  /** Trades the two pages, so that it loses nothing either. */
  undo() {
    const { clues } = this;
    const { other, undone } = this.#pages;
    if (other) this.#write({ clues: other, other: clues, undone: !undone }, false);
  }

  /**
   * @param {Pages} pages
   * @param {boolean} typed
   */
  #write(pages, typed) {
    remember("helper sheet", (this.#pages = pages));
    this.#seen = stored();
    this.#onChange(typed);
  }

  #catchUp() {
    const pages = stored();
    if (same(pages, this.#seen)) return;
    this.#pages = this.#seen = pages;
    this.#onChange(true);
  }
}
