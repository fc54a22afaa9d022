// The helper: a puzzle's text goes in, and what it means comes out.

/** @import { Answers, Board, Lights, Setup, View } from "../types.js" */
/** @import { Actions } from "../helper/answer.js" */
/** @import { Edit } from "../helper/clue-board.js" */
/** @import { Clues } from "../helper/sheet.js" */
/** @import { Child } from "../ui/dom.js" */

import { legend } from "../board/pegs.js";
import { answerCards, unreadCard } from "../helper/answer.js";
import { asRow, clueBoard } from "../helper/clue-board.js";
import { lineList } from "../helper/lines.js";
import { rulesPanel } from "../helper/rules.js";
import { BLANK, Sheet, same } from "../helper/sheet.js";
import { verdictBar } from "../helper/verdict.js";
import { recall, remember } from "../memory.js";
import { Refusal } from "../refusal.js";
import { ask, latestOnly } from "../session.js";
import { changed } from "../setup.js";
import { VERBATIM, button, card, cluster, field, focusHeading } from "../ui/controls.js";
import { muted, stack, waiting } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, messageOf } from "../ui/messages.js";

/** A line is read once the typing pauses for so long. */
const PAUSE_MS = 250;
const EXAMPLE =
  "682 One is right and well placed\n614 One is right but misplaced\n738 Nothing is right\nor, for short, 206: 0, 2";

class Helper {
  #sheet;
  /** The clues that the lines, the board and the answer stand for. */
  #read = BLANK;
  #pause = 0;
  #said = "";
  #nextReading;
  #nextBoard;
  #rules;
  #verdict;
  /** @type {ReturnType<typeof clueBoard> | undefined} */
  #board;
  #boardPlace = stack();
  #boardPanel = h("details", {}, h("summary", {}, "Enter clues on a board"), this.#boardPlace);
  #answer = h("div", { class: "stack answer", tabindex: -1 });
  #box = h("textarea", { ...VERBATIM, autocapitalize: "off", rows: 5, placeholder: EXAMPLE });
  #undo = button("", () => this.#sheet.undo(), "small");
  #lines = lineList({
    mend: (number, line) =>
      this.#sheet.type({
        text: this.#box.value
          .split("\n")
          .with(number - 1, line)
          .join("\n"),
      }),
    takeOffer: (change) => {
      this.#answer.focus({ preventScroll: true });
      this.#overrule(change);
    },
  });

  /**
   * @param {Board[]} presets
   * @param {AbortSignal} signal
   */
  constructor(presets, signal) {
    this.#nextReading = latestOnly(signal);
    this.#nextBoard = latestOnly(signal);
    this.#sheet = new Sheet((typed) => this.#onChange(typed), signal);
    this.#rules = rulesPanel(presets, this.#sheet);
    this.#verdict = verdictBar(this.#answer, signal);
    this.#box.addEventListener("input", () => this.#sheet.type({ text: this.#box.value }));
    // On a phone it would stand between the clues and the answer.
    this.#openBoard(recall("helper board", matchMedia("(width >= 50rem)").matches));
    this.#boardPanel.addEventListener("toggle", () => this.#openBoard(this.#boardPanel.open));

    const readNow = () => {
      this.#answer.focus();
      void this.read();
    };
    const paste = card(
      "Paste the puzzle",
      field("Clues, as posted or typed", this.#box),
      this.#lines.element,
      cluster(button("Read the clues", readNow, "small"), this.#undo),
      this.#rules.element,
    );
    const title = h(
      "div",
      {},
      h("h1", {}, "Helper"),
      muted("For a game or lock puzzle elsewhere."),
    );
    const startOver = button("Start over", () => this.#startOver());
    this.element = h(
      "div",
      { class: "stack helper" },
      h("div", { class: "heading" }, title, startOver),
      h("div", { class: "columns" }, stack(paste, this.#boardPanel), this.#answer),
      this.#verdict.element,
    );
    this.#showSheet();
  }

  /** A board that is out of sight takes no keys. @param {boolean} open */
  #openBoard(open) {
    this.#boardPanel.open = open;
    this.#boardPlace.hidden = !open;
    remember("helper board", open);
  }

  #showSheet() {
    const { text } = this.#sheet.clues;
    if (this.#box.value !== text) this.#box.value = text;
    this.#undo.hidden = !this.#sheet.undoLabel;
    this.#undo.textContent = this.#sheet.undoLabel;
  }

  /** @param {boolean} typed */
  #onChange(typed) {
    this.#showSheet();
    this.#nextReading();
    this.#answer.ariaBusy = "true";
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.read(), typed ? PAUSE_MS : 0);
  }

  #startOver() {
    this.#board?.reset();
    this.#sheet.change(BLANK);
    announce("The clues and the rules are cleared. Undo brings them back.");
  }

  /** @param {Setup} change */
  #overrule(change, swap = this.#sheet.clues.swap) {
    this.#sheet.change({ setup: changed(this.#sheet.clues.setup, change), swap });
  }

  /**
   * Has the session change one clue in the text, and leave the other lines as they are.
   * @param {Edit} edit
   * @param {Setup} rules The options that change with it.
   * @returns {Promise<void>}
   */
  async #edit(edit, rules = {}) {
    const before = this.#sheet.clues;
    // A row's number means something only in the text that it was read from.
    if (edit.row !== null && !same(before, this.#read))
      throw new Refusal("The clues have just changed. Check them, and try again.");
    const clues = { ...before, setup: changed(before.setup, rules) };
    const { text } = await ask({ type: "read_clues", ...clues, partial: true, edit });
    if (!same(before, this.#sheet.clues)) return this.#edit(edit, rules);
    this.#sheet.change({ ...clues, text: text ?? clues.text });
  }

  /** Reads the sheet, and starts on its answer. */
  async read() {
    clearTimeout(this.#pause);
    const { clues } = this.#sheet;
    const signal = this.#nextReading();
    try {
      const reading = await ask({ type: "read_clues", ...clues, partial: true }, { signal });
      this.#read = clues;
      this.#rules.show(reading.board);
      this.#lines.show(reading.lines, clues.text, document.activeElement !== this.#box);
      this.#showBoard(reading);
      this.#highlight(reading, []);
      const refused = reading.lines.filter(({ kind }) => kind === "refused");
      if (refused.length > 0) this.#show(unreadCard(refused, this.#lines.focus));
      else void this.#solve(clues, reading, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.#rules.show();
      this.#lines.show([], "", false);
      this.#showFailure("The clues cannot be read", error);
    }
  }

  /** @param {Answers["read_clues"]} reading */
  #showBoard({ board, rows }) {
    if (this.#board && same(board, this.#board.board)) return this.#board.show(rows);
    const hadFocus = this.#boardPlace.contains(document.activeElement);
    this.#board = clueBoard(board, (edit, rules) => this.#edit(edit, rules), this.#nextBoard());
    fill(this.#boardPlace, this.#board.element, legend(board));
    this.#board.show(rows);
    if (hadFocus) this.#board.focus();
  }

  /**
   * @param {Answers["read_clues"]} reading
   * @param {number[]} numbers Of clues, from 1.
   * @param {Lights["pegs"]} pegs
   */
  #highlight({ rows }, numbers, pegs = []) {
    const cited = numbers.map((number) => rows[number - 1]);
    this.#board?.light({ clues: numbers, pegs, places: [] });
    this.#lines.highlight((n) => cited.some((row) => row.first_line <= n && n <= row.last_line));
  }

  /**
   * @param {Clues} clues
   * @param {Answers["read_clues"]} reading
   * @param {AbortSignal} signal
   */
  async #solve(clues, reading, signal) {
    /** @type {Actions} */
    const actions = {
      load: (code) => {
        this.#openBoard(true);
        this.#board?.load(code);
      },
      repair: ({ clue, exact, misplaced, total, marks }) => {
        // The text has changed since, and the number may be another clue's.
        if (signal.aborted) return;
        const guess = reading.rows[clue - 1].guess.text;
        return this.#edit({ row: clue - 1, clue: { guess, exact, misplaced, total, marks } });
      },
      overrule: (change, swap) => this.#overrule(change, swap),
      rows: reading.rows.map(asRow),
      light: ({ clues, pegs }) => this.#highlight(reading, clues, pegs),
      explain: () => ask({ type: "explain", ...clues }, { signal }),
    };
    // A quick answer takes the old one's place with no flicker between.
    const slow = setTimeout(() => signal.aborted || this.#show(waiting("Searching…")), PAUSE_MS);
    try {
      const solved = await ask({ type: "solve", ...clues }, { signal });
      this.#highlight(reading, solved.conflict);
      const cards = answerCards(reading.board, solved, Boolean(clues.text.trim()), actions);
      this.#show(cards, [...solved.text.conflict, ...solved.text.advice]);
    } catch (error) {
      if (!signal.aborted) this.#showFailure("There is no answer", error);
    } finally {
      clearTimeout(slow);
    }
  }

  /**
   * @param {string} title
   * @param {unknown} error
   */
  #showFailure(title, error) {
    const why = messageOf(error);
    const again = cluster(button("Try again", () => this.read(), "small"));
    this.#show(card(title, h("p", { class: "error" }, why), again), [why]);
  }

  /**
   * @param {Child} cards The first heading is the verdict.
   * @param {string[]} more What else a screen reader is to say.
   */
  #show(cards, more = []) {
    // The button that was pressed is about to go.
    const hadFocus = this.#answer.contains(document.activeElement);
    if (hadFocus) this.#answer.focus({ preventScroll: true });
    fill(this.#answer, cards);
    this.#answer.ariaBusy = null;
    if (hadFocus) focusHeading(this.#answer);
    const verdict = (this.#box.value.trim() && this.#answer.querySelector("h2")?.textContent) || "";
    this.#verdict.show(verdict);
    const words = verdict && [verdict, ...more].join(" ");
    if (words && words !== this.#said) announce(words);
    this.#said = words;
  }
}

/** @type {View} */
export async function helperView(_, signal) {
  const { presets } = await ask({ type: "menu" }, { signal });
  const helper = new Helper(presets, signal);
  await helper.read();
  return helper.element;
}
