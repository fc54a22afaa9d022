// The wooden board: a shield, the rows played, the row in play, those to come, and a tray.

/** @import { Board, Lights, Row } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

import { fill, h, nextTask, times, unseen } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { across, hole, legend, lightPegs, marks, pegs } from "./pegs.js";

/** A longer game shows only so many empty rows. */
const ROWS_AHEAD = 11;
/** So many pegs are drawn without a pause that anyone would notice. */
const PEGS_AT_ONCE = 80;

/** @param {Child} text */
const rowNumber = (text) => h("span", { class: "number", "aria-hidden": "true" }, text);

export class Frame {
  #board;
  #batch;
  /** @type {(() => void)[]} */
  #undrawn = [];
  /** @type {((row: Element, index: number) => void) | undefined} */
  #decoration;
  #shield = h("div", { class: "shield", hidden: true });
  #played = h("ol", { class: "played", "aria-label": "Rows played" });
  #active = h("div", { class: "row active", hidden: true });
  #ahead = h("div", { class: "ahead", "aria-hidden": "true" });
  #rows = h("div", { class: "rows" }, this.#shield, this.#played, this.#active, this.#ahead);
  /** For a hint, or a sentence, that must be in view with the row in play. */
  advice = h("div", { class: "advice", role: "group", "aria-label": "Advice", tabindex: 0 });
  tray = h("div", { class: "tray stack" });

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { pegs } = board.setup;
    this.#batch = Math.ceil(PEGS_AT_ONCE / pegs);
    this.element = h(
      "section",
      {
        class: "board",
        "aria-label": "Board",
        "--across": across(board),
        "data-lines": Math.ceil(pegs / across(board)),
        "data-wide": across(board) > 5,
        "data-kids": board.for_children,
      },
      this.#rows,
      h("div", { class: "foot" }, this.advice, this.tray),
    );
    new ResizeObserver(() => this.#scrollRows()).observe(this.#rows);
  }

  /** Says what the marks mean, above the tray. */
  showLegend() {
    this.tray.before(legend(this.#board));
  }

  /** Covers the secret, or shows it. @param {string} [secret] */
  showShield(secret) {
    const covered = times(this.#board.setup.pegs, () => h("span", { class: "covered" }, "?"));
    const hidden = h("span", { class: "pegs", role: "img", "aria-label": "hidden" }, covered);
    fill(
      this.#shield,
      unseen("The secret:"),
      rowNumber(""),
      secret ? pegs(this.#board, secret) : hidden,
      marks(this.#board),
    );
    this.#shield.hidden = false;
  }

  /**
   * Draws the rows that have changed, and leaves the others as they are.
   * @param {Row[]} rows
   * @param {(index: number) => string} noun What a row is called.
   * @param {(index: number) => Child} [tools] Buttons at the end of a row.
   */
  showRows(rows, noun, tools) {
    const drawn = [...this.#played.children];
    rows.forEach((row, index) => {
      const content = `${row.guess.text} ${row.reply}`;
      if (drawn[index]?.getAttribute("data-row") === content) return;
      const fresh = this.element.isConnected && index === rows.length - 1;
      const item = h("li", { class: "row", "data-row": content, "data-fresh": fresh });
      const draw = () => {
        fill(
          item,
          unseen(`${noun(index)} ${index + 1}:`),
          rowNumber(index + 1),
          pegs(this.#board, row.guess.text, "", row.marks),
          unseen(row.reply),
          h("span", { class: "reply", title: row.reply }, marks(this.#board, row), tools?.(index)),
        );
        this.#decoration?.(item, index);
      };
      if (rows.length - index <= this.#batch) draw();
      else this.#undrawn.push(draw);
      if (drawn[index]) drawn[index].replaceWith(item);
      else this.#played.append(item);
    });
    drawn.slice(rows.length).forEach((item) => item.remove());
    this.#played.hidden = rows.length === 0;
    void this.#drawTheRest();
  }

  /**
   * Adds to each row that is played, now and whenever one is drawn.
   * @param {(row: Element, index: number) => void} decoration
   */
  decorate(decoration) {
    this.#decoration = decoration;
    [...this.#played.children].forEach((row, index) => row.firstChild && decoration(row, index));
  }

  /** A long game's earlier rows hold their place, and are filled a batch to a frame. */
  async #drawTheRest() {
    while (this.#undrawn.length > 0) {
      await new Promise(requestAnimationFrame);
      await nextTask();
      for (const draw of this.#undrawn.splice(-this.#batch)) draw();
    }
  }

  /**
   * @param {number} number
   * @param {HTMLElement | null} content Null while no row is in play.
   */
  showActive(number, content) {
    this.#active.hidden = !content;
    // With no button among them, the rows themselves take the keys that scroll them.
    if (content && !content.querySelector("button")) this.#rows.tabIndex = 0;
    if (!content) return fill(this.#active);
    // Putting the same editor in again would take the focus from it.
    if (content.parentNode !== this.#active) {
      fill(this.#active, rowNumber(""), content, h("span", { class: "reply" }, marks(this.#board)));
    }
    fill(this.#active.children[0], number);
  }

  /**
   * @param {number} first The number of the first empty row.
   * @param {number} count
   */
  showAhead(first, count) {
    const shown = count > ROWS_AHEAD ? 3 : count;
    const emptyRow = (/** @type {number} */ index) =>
      h(
        "div",
        { class: "row" },
        rowNumber(first + index),
        h("span", { class: "pegs" }, times(this.#board.setup.pegs, hole)),
        h("span", { class: "reply" }, marks(this.#board)),
      );
    fill(
      this.#ahead,
      times(shown, emptyRow),
      shown < count && h("p", {}, plural(count - shown, "more row")),
    );
  }

  /** Lights up what a step of reasoning uses, and nothing else. @param {Lights} [lights] */
  light(lights) {
    let order = 0;
    this.#played.querySelectorAll("li").forEach((row, index) => {
      if (row.classList.toggle("cited", lights?.clues.includes(index + 1) ?? false))
        row.style.setProperty("--order", `${order++}`);
      lightPegs(row, index + 1, lights);
    });
    for (const row of [this.#shield, this.#active])
      row
        .querySelectorAll(".pegs > *")
        .forEach((hole, at) => hole.classList.toggle("asked", !!lights?.places.includes(at + 1)));
  }

  /** Brings the rows that are lit into view, the first above all. */
  showLit() {
    for (const row of [...this.#played.querySelectorAll(".cited")].reverse())
      row.scrollIntoView({ block: "nearest" });
  }

  /** Where the rows scroll inside the board, the last ones played are those in view. */
  #scrollRows() {
    this.#rows.scrollTop = this.#ahead.offsetTop - this.#rows.clientHeight;
  }

  /** Brings the row in play into view, clear of the tray. */
  reveal() {
    this.#scrollRows();
    this.tray.scrollIntoView({ block: "nearest" });
    this.#active.scrollIntoView({ block: "nearest" });
  }

  /** Tells the browser how much of the screen the tray covers. @param {AbortSignal} signal */
  keepFocusClearOfTray(signal) {
    const observer = new ResizeObserver(([{ borderBoxSize }]) => {
      // Set on the whole board, it would have every hole styled again.
      for (const rows of [this.#played, this.#active])
        rows.style.setProperty("--tray", `${borderBoxSize[0].blockSize}px`);
    });
    observer.observe(this.tray.parentElement ?? this.tray);
    signal.addEventListener("abort", () => observer.disconnect());
  }
}
