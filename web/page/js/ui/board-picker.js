// Chooses a board: a preset, or every option by hand. The session says what is a board.

/** @import { Board, Setup } from "../types.js" */

import { ask } from "../session.js";
import { checkbox, codeInput, countIn, details, field, muted, select, tight } from "./controls.js";
import { h } from "./dom.js";
import { capital } from "./format.js";
import { errorLine, report } from "./messages.js";
import { wordBox } from "./word-box.js";

const CUSTOM = "custom";
const INFERRED = "inferred";

/** @param {Board} board */
function presetLabel({ name, setup, colors }) {
  const kind = colors[0].symbol === "0" ? "digits" : "colors";
  const marked = setup.scoring === "positional" ? ", each marked" : "";
  const rules = setup.repeats ? marked : ", no repeats";
  return `${capital(name)}: ${setup.pegs} pegs, ${colors.length} ${kind}${rules}`;
}

export class BoardPicker {
  #presets;
  #preset;
  #pegs = h("input", { type: "number", min: 1, max: 16 });
  #colors = h("input", { type: "number", min: 2, max: 16 });
  #guesses = h("input", { type: "number", min: 1, max: 99 });
  #palette = codeInput({ autocapitalize: "none" });
  #repeats = checkbox("Colors may repeat", true);
  #scoring = select([
    ["standard", "Standard"],
    ["exact", "Exact only"],
    ["lenient", "Lenient"],
    ["total", "Total only"],
    ["positional", "A mark for each peg"],
  ]);
  #distinct = checkbox("Only a guess may repeat a color", false);
  #zero = checkbox("No code starts with 0", false);
  #blanks = select([
    ["none", "None"],
    ["guess", "In a guess"],
    ["both", "In both"],
  ]);
  #words = wordBox("Word list");
  #guessWords = wordBox("More words to guess");
  #rules = muted();
  #feedback = select([
    ["misplaced", "Misplaced"],
    ["total", "Total"],
  ]);
  #wordGame = details("A word game", this.#words.element, this.#guessWords.element);
  #error = errorLine();

  /**
   * @param {Board[]} presets
   * @param {object} options
   * @param {boolean} [options.rows] Whether the number of guesses matters.
   * @param {boolean} [options.infers] Whether the board can be left for the clues to say.
   * @param {(board: Board | null) => void} [options.onChange] Null if it is left open.
   */
  constructor(presets, { rows = false, infers = false, onChange }) {
    this.#presets = presets;
    this.onChange = onChange;
    this.#preset = select(presets.map((board) => [board.name, presetLabel(board)]));
    this.#preset.append(h("option", { value: CUSTOM }, "Custom"));
    if (infers)
      this.#preset.prepend(h("option", { value: INFERRED }, "Work it out from the clues"));
    this.#preset.addEventListener("change", () => this.#pickPreset());
    this.custom = details(
      "Board options",
      h(
        "div",
        { class: "fields" },
        field("Pegs", this.#pegs),
        field("Colors", this.#colors),
        rows && field("Guesses", this.#guesses),
        field("Symbols", this.#palette),
        field("Scoring", this.#scoring),
        field("Second number", this.#feedback),
        field("Empty holes", this.#blanks),
      ),
      h("div", {}, this.#repeats.element, this.#distinct.element, this.#zero.element),
      this.#wordGame,
      this.#rules,
    );
    // A new list has its own length. A number of pegs that is typed afterwards picks one.
    this.#words.text.addEventListener("input", () => {
      this.#pegs.value = this.#hasWords ? "" : "4";
      this.#fitTogether();
    });
    this.#scoring.addEventListener("change", () => this.#fitTogether());
    // A new count asks for the built-in colors, and new symbols bring their own count.
    this.#colors.addEventListener("input", () => (this.#palette.value = ""));
    this.custom.addEventListener("change", () => this.#checkOptions());
    this.element = tight(field("Board", this.#preset), this.custom, this.#error);
  }

  get #hasWords() {
    return this.#words.text.value.trim() !== "";
  }

  /** Turns off the options that mean nothing beside the others. */
  #fitTogether() {
    for (const control of [this.#colors, this.#palette, this.#blanks, this.#zero.input])
      control.disabled = this.#hasWords;
    this.#feedback.disabled = ["total", "positional"].includes(this.#scoring.value);
  }

  /** The options as they stand, right or wrong. @returns {Setup} */
  get setup() {
    const palette = this.#palette.value.trim();
    const codes = this.#hasWords
      ? {
          pegs: countIn(this.#pegs) || null,
          words: this.#words.text.value,
          guess_words: this.#guessWords.text.value,
        }
      : {
          pegs: countIn(this.#pegs),
          ...(palette ? { palette } : { colors: countIn(this.#colors) }),
          no_leading_zero: this.#zero.input.checked,
          blanks: /** @type {Setup["blanks"]} */ (this.#blanks.value),
        };
    return {
      ...codes,
      repeats: this.#repeats.input.checked,
      distinct_secret: this.#distinct.input.checked,
      guesses: countIn(this.#guesses),
      scoring: /** @type {Setup["scoring"]} */ (this.#scoring.value),
      feedback: this.#feedback.disabled
        ? "misplaced"
        : /** @type {Setup["feedback"]} */ (this.#feedback.value),
    };
  }

  /**
   * @param {Board} board
   * @param {{ inferred?: boolean, typed?: boolean }} options `typed` keeps the player's own
   *   word lists, of which the board's are only what was read.
   */
  show({ name, setup, colors, rules }, { inferred = false, typed = false } = {}) {
    const isPreset = this.#presets.some((preset) => preset.name === name);
    this.#preset.value = inferred ? INFERRED : isPreset ? name : CUSTOM;
    if (this.#preset.value === CUSTOM) this.custom.open = true;
    this.#pegs.value = `${setup.pegs}`;
    this.#guesses.value = `${setup.guesses}`;
    if (!typed) {
      this.#words.text.value = setup.words ?? "";
      this.#guessWords.text.value = setup.guess_words ?? "";
      this.#wordGame.open = this.#hasWords;
    }
    if (!typed || !this.#hasWords) {
      this.#colors.value = `${setup.words ? 6 : colors.length - (setup.blanks ? 1 : 0)}`;
      this.#palette.value = setup.palette ?? "";
      this.#repeats.input.checked = setup.repeats;
      this.#distinct.input.checked = setup.distinct_secret ?? false;
      this.#zero.input.checked = setup.no_leading_zero ?? false;
      this.#blanks.value = setup.blanks ?? "none";
    }
    this.#rules.textContent = rules;
    this.#scoring.value = setup.scoring;
    this.#feedback.value = setup.feedback;
    this.#error.textContent = "";
    this.#fitTogether();
  }

  #pickPreset() {
    const board = this.#presets.find(({ name }) => name === this.#preset.value);
    if (board) this.show(board);
    if (this.#preset.value === CUSTOM) this.custom.open = true;
    else this.onChange?.(board ?? null);
  }

  async #checkOptions() {
    const asked = JSON.stringify(this.setup);
    try {
      const board = await ask({ type: "board", setup: this.setup });
      // The player may be typing in the next field already.
      if (asked === JSON.stringify(this.setup)) this.show(board, { typed: true });
      this.onChange?.(board);
    } catch (error) {
      report(error, this.#error);
    }
  }
}
