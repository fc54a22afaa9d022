// The helper: clues from a game elsewhere go in, and what they mean comes out.

/** @import { Board, Report, Setup, View } from "../types.js" */
/** @import { Entry } from "../helper/clue-board.js" */

import { legend, numbersOf } from "../board/pegs.js";
import { answerCards } from "../helper/answer.js";
import { clueBoard } from "../helper/clue-board.js";
import { recall, remember } from "../memory.js";
import { ask, latestOnly } from "../session.js";
import { changed } from "../setup.js";
import { BoardPicker } from "../ui/board-picker.js";
import { VERBATIM, button, cluster, details, field, focusHeading, form } from "../ui/controls.js";
import { muted, stack, waiting } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, errorLine, report } from "../ui/messages.js";

/**
 * @typedef {object} State
 * @property {Setup} setup
 * @property {boolean} inferred Whether typed clues may say what the board is.
 * @property {string} text The clues, one a line.
 */

/** @type {State} */
const FRESH = { setup: {}, inferred: true, text: "" };

class Helper {
  #state = FRESH;
  /** @type {Entry[]} */
  #entries = [];
  /** @type {ReturnType<typeof clueBoard> | undefined} */
  #clues;
  #nextReading;
  #nextSearch;
  #nextBoard;
  #picker;
  #boardPlace = stack();
  #legend = h("div");
  #answer = h("div", { class: "stack", tabindex: -1 });
  #error = errorLine();
  #text = h("textarea", { rows: 5, placeholder: "682: 1, 0\n614: 0, 1\n206: 0, 2", ...VERBATIM });
  #typing;

  /**
   * @param {Board[]} presets
   * @param {AbortSignal} signal
   */
  constructor(presets, signal) {
    this.#nextReading = latestOnly(signal);
    this.#nextSearch = latestOnly(signal);
    this.#nextBoard = latestOnly(signal);
    this.#picker = new BoardPicker(presets, {
      infers: true,
      onChange: (board) => this.#retype({ setup: board?.setup ?? {}, inferred: !board }),
    });
    this.#text.addEventListener("input", () => remember("helper text", this.#text.value));
    const readText = form(
      () => this.#readTyped(),
      field("One clue a line", this.#text),
      muted("Such as RGBY 1 2, or 1122: 1 bull, 0 cows. A CSV file's text will do too."),
      cluster(h("button", { class: "button" }, "Read the clues")),
    );
    this.#typing = details("Type or paste clues", readText);
    const title = h(
      "div",
      {},
      h("h1", {}, "Helper"),
      muted("For a game or lock puzzle elsewhere."),
    );
    const source = h(
      "div",
      { class: "card" },
      h("div", {}, this.#picker.element, this.#typing),
      this.#error,
    );
    this.element = stack(
      h(
        "div",
        { class: "heading" },
        title,
        button("Start over", () => this.#startOver()),
      ),
      h("div", { class: "columns" }, stack(source, this.#boardPlace, this.#legend), this.#answer),
    );
  }

  async restore() {
    const typed = recall("helper text", "");
    await this.#show(recall("helper", FRESH)).catch(() => this.#show(FRESH));
    this.#setText(typed);
    this.#typing.open = typed !== this.#state.text;
  }

  /** Empties the clues. A board that was chosen by hand stays. */
  async #startOver() {
    this.#clues = undefined;
    remember("helper row", null);
    await this.#show(this.#state.inferred ? FRESH : { ...this.#state, text: "" });
    announce("The clues are cleared.");
  }

  /** Puts the typed clues on the board, and turns to the answer. @param {Partial<State>} change */
  async #readTyped(change = {}) {
    await this.#retype(change);
    if (this.#error.textContent) return;
    this.#typing.open = false;
    this.#answer.focus();
  }

  /** Reads the typed clues afresh. If that fails, they stay to be mended. @param {Partial<State>} change */
  async #retype(change) {
    const state = { ...this.#state, ...change, text: this.#text.value };
    const setup = state.inferred ? {} : state.setup;
    try {
      await this.#show({ ...state, setup });
    } catch (error) {
      this.#state = state;
      this.#typing.open = true;
      report(error, this.#error, (rules) =>
        this.#readTyped({ setup: changed(setup, rules), inferred: false }),
      );
    }
  }

  /** @param {string} text */
  #setText(text) {
    remember("helper text", (this.#text.value = text));
  }

  /** Takes on a state, unless the session cannot read it. @param {State} state */
  async #show(state) {
    const { setup, text } = state;
    const { board, rows } = await ask(
      { type: "read_clues", setup, text },
      { signal: this.#nextReading() },
    );
    // From here on the board is fixed, so that removing a clue cannot change it.
    remember("helper", (this.#state = { ...state, setup: board.setup }));
    this.#entries = rows.map((row) => ({ guess: row.guess.text, numbers: numbersOf(board, row) }));
    this.#setText(text);
    this.#error.textContent = "";
    this.#picker.show(board, state);
    if (JSON.stringify(board.setup) !== JSON.stringify(this.#clues?.board.setup)) {
      this.#clues = clueBoard(
        board,
        (index, entry, rules) => this.#edit(board, index, entry, rules),
        this.#nextBoard(),
      );
      fill(this.#boardPlace, this.#clues.element);
      fill(this.#legend, legend(board));
    }
    this.#clues?.show(rows);
    void this.#solve(board);
  }

  /**
   * @param {Board} board
   * @param {number} index One past the last clue adds a new one.
   * @param {Entry | null} entry Null removes the clue.
   * @param {Setup} rules The options that change with it.
   */
  #edit(board, index, entry, rules = {}) {
    const entries = this.#entries.toSpliced(index, 1, ...(entry ? [entry] : []));
    const text = entries.map(({ guess, numbers }) => `${guess}: ${numbers.join(", ")}`).join("\n");
    const inferred = this.#state.inferred && Object.keys(rules).length === 0;
    return this.#show({ setup: changed(board.setup, rules), inferred, text });
  }

  /** @param {Board} board */
  async #solve(board) {
    const signal = this.#nextSearch();
    const { setup, text } = this.#state;
    // The button that was pressed is about to go.
    if (this.#answer.contains(document.activeElement)) this.#answer.focus();
    fill(this.#answer, waiting("Searching…"));
    /** @param {Report["repairs"][number]} repair */
    const repair = ({ clue, ...reply }) =>
      this.#edit(board, clue - 1, { ...this.#entries[clue - 1], numbers: numbersOf(board, reply) });
    /** @param {Setup} change */
    const useRule = (change) =>
      this.#show({ setup: changed(board.setup, change), inferred: false, text });
    const explain = () => ask({ type: "explain", setup, text }, { signal });
    try {
      const solved = await ask({ type: "solve", setup, text }, { signal });
      const load = (/** @type {string} */ code) => this.#clues?.load(code);
      fill(this.#answer, answerCards(board, solved, { load, repair, useRule, explain }));
      this.#clues?.highlight(solved.conflict);
      if (text)
        announce([solved.text.summary, ...solved.text.conflict, ...solved.text.advice].join(" "));
      if (this.#answer === document.activeElement) focusHeading(this.#answer);
    } catch (error) {
      if (signal.aborted) return;
      const line = errorLine();
      fill(this.#answer, line);
      report(error, line);
    }
  }
}

/** @type {View} */
export async function helperView(_, signal) {
  const { presets } = await ask({ type: "menu" }, { signal });
  const helper = new Helper(presets, signal);
  await helper.restore();
  return helper.element;
}
