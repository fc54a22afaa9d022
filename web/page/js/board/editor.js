// The row in play and the palette that fills it: by tap, by drag or by key.

/** @import { Board } from "../types.js" */
/** @import { Draft } from "./draft.js" */

import { Refusal } from "../refusal.js";
import { iconButton } from "../ui/controls.js";
import { fill, h, times } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/messages.js";
import { backspace, blank, clear, place, swap, toggleHold } from "./draft.js";
import { makeDraggable } from "./drag.js";
import { keepFocus, palette } from "./palette.js";
import { colorsOf, hole, peg } from "./pegs.js";

export class Editor {
  /** The colors that were played last, for an empty slot to hold. @type {number[]} */
  lastRow = [];
  /** Takes the taps on the colors, in place of the row. @type {((color: number) => unknown) | null} */
  divert = null;
  #holds;
  #onChange;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Board} board
   * @param {{ holds: boolean, onChange: (draft: Draft) => void }} options
   */
  constructor(board, { holds, onChange }) {
    const { pegs } = board.setup;
    this.board = board;
    this.draft = blank(pegs);
    this.#onChange = onChange;
    /** @type {HTMLElement[]} */
    this.slots = times(pegs, (slot) =>
      h("button", {
        type: "button",
        class: "slot",
        onclick: () => this.inTurn(() => this.#tap(slot)),
      }),
    );
    this.slots.forEach((button, from) =>
      makeDraggable(button, this.slots, (to) =>
        this.inTurn(() => this.set(to < 0 ? clear(this.draft, from) : swap(this.draft, from, to))),
      ),
    );
    this.#holds = times(holds ? pegs : 0, (slot) => this.#holdButton(slot));
    const sockets = this.slots.map((slot, i) =>
      h("span", { class: "socket" }, slot, this.#holds[i]),
    );
    this.row = h("span", { class: "pegs", role: "toolbar", "aria-label": "Your guess" }, sockets);
    const { keys, element } = palette(board, (color) =>
      this.divert ? this.divert(color) : this.inTurn(() => this.put(color)),
    );
    keys.forEach((key, color) =>
      makeDraggable(
        key,
        this.slots,
        (slot) => slot >= 0 && this.inTurn(() => this.put(color, slot)),
      ),
    );
    this.keys = keys;
    this.palette = element;
    this.eraser = iconButton(
      "back",
      "Take a peg back",
      () => this.inTurn(() => this.#edit(backspace(this.draft))),
      "",
    );
    this.eraser.addEventListener("mousedown", keepFocus);
    this.#draw();
  }

  /** The row in the palette's symbols. */
  get text() {
    return this.draft.colors
      .map((color) => (color === null ? "" : this.board.colors[color].symbol))
      .join("");
  }

  /** Why the row cannot be sent yet; empty if it can. */
  get lack() {
    const empty = this.draft.colors.filter((color) => color === null).length;
    const more = empty < this.slots.length ? "more peg" : "peg";
    return empty > 0 ? `Place ${plural(empty, more)}.` : "";
  }

  expectFull() {
    if (this.lack) throw new Refusal(`The row is not full. ${this.lack}`);
  }

  /**
   * Runs `action` after those before it, so that pegs which come while a row is being
   * scored land in the next one.
   * @param {() => unknown} action
   */
  inTurn(action) {
    const done = this.#queue.then(action);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {Draft} draft */
  set(draft) {
    this.draft = draft;
    this.#draw();
    this.#onChange(draft);
  }

  /** A change by the player's hand. @param {Draft} draft */
  #edit(draft) {
    this.set(draft);
    // A button that was pressed earlier would take the Enter that is meant for the row.
    if (document.activeElement?.matches("a, summary, .button") && !this.eraser.matches(":focus"))
      this.slots[draft.cursor].focus({ preventScroll: true });
  }

  /** Fills the row. @param {string} code In the palette's symbols. */
  load(code) {
    this.set({ ...blank(this.slots.length), colors: colorsOf(this.board, code) });
  }

  /** @param {number} color */
  put(color, slot = this.draft.cursor) {
    this.#edit(place(this.draft, color, slot));
    this.say(slot);
  }

  /** @param {number} slot */
  hold(slot) {
    if (this.#holds.length === 0) return;
    this.#edit(toggleHold(this.draft, slot, this.lastRow));
    this.say(slot);
  }

  /** @param {number} slot */
  say(slot) {
    announce(this.#name(slot));
  }

  focus() {
    this.slots[this.draft.cursor].focus();
  }

  /** The first tap chooses a slot, and the second empties it. @param {number} slot */
  #tap(slot) {
    this.set(slot === this.draft.cursor ? clear(this.draft) : { ...this.draft, cursor: slot });
  }

  /** @param {number} slot */
  #holdButton(slot) {
    const name = `Hold peg ${slot + 1}`;
    const attributes = {
      type: "button",
      class: "hold",
      "aria-label": name,
      title: `${name} for the next row`,
    };
    const action = { onmousedown: keepFocus, onclick: () => this.inTurn(() => this.hold(slot)) };
    return h("button", { ...attributes, ...action }, icon("unlock"), icon("lock"));
  }

  /** @param {number} slot */
  #name(slot) {
    const color = this.draft.colors[slot];
    const name = color === null ? "empty" : this.board.colors[color].name;
    return `Peg ${slot + 1}: ${name}${this.draft.held[slot] ? ", held" : ""}`;
  }

  #draw() {
    const { colors, held, cursor } = this.draft;
    this.slots.forEach((button, slot) => {
      const color = colors[slot];
      // Only a peg that is new drops in.
      if (button.dataset.color !== `${color}`) {
        button.dataset.color = `${color}`;
        fill(button, color === null ? hole() : peg(this.board.colors[color], this.board));
      }
      button.ariaLabel = this.#name(slot);
      button.ariaCurrent = slot === cursor ? "true" : null;
      button.tabIndex = slot === cursor ? 0 : -1;
    });
    this.#holds.forEach((button, slot) => {
      button.ariaPressed = `${held[slot]}`;
      button.tabIndex = slot === cursor ? 0 : -1;
    });
  }
}
