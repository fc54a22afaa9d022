// Chooses a board: a preset, or every option by hand. The session says what is a board.

/** @import { Board, Setup } from "../types.js" */

import { ask } from "../session.js";
import { checkbox, codeInput, details, field, select } from "./controls.js";
import { h } from "./dom.js";
import { capital } from "./format.js";
import { errorLine, report } from "./messages.js";

const CUSTOM = "custom";
const INFERRED = "inferred";

/** @param {Board} board */
function presetLabel({ name, setup, colors }) {
  const kind = colors[0].symbol === "0" ? "digits" : "colors";
  const rules = setup.repeats ? "" : ", no repeats";
  return `${capital(name)}: ${setup.pegs} pegs, ${colors.length} ${kind}${rules}`;
}

export class BoardPicker {
  #presets;
  #preset;
  #pegs = h("input", { type: "number", min: 1, max: 16 });
  #colors = h("input", { type: "number", min: 2, max: 16 });
  #guesses = h("input", { type: "number", min: 1, max: 99 });
  #palette = codeInput();
  #repeats = checkbox("Colors may repeat", true);
  #scoring = select([
    ["standard", "Standard"],
    ["exact", "Exact only"],
    ["lenient", "Lenient"],
  ]);
  #feedback = select([
    ["misplaced", "Misplaced"],
    ["total", "Total"],
  ]);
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
      ),
      this.#repeats.element,
    );
    // A new count asks for the built-in colors, and new symbols bring their own count.
    this.#colors.addEventListener("input", () => (this.#palette.value = ""));
    this.custom.addEventListener("change", () => this.#checkOptions());
    this.element = h(
      "div",
      { class: "stack tight" },
      field("Board", this.#preset),
      this.custom,
      this.#error,
    );
  }

  /** The options as they stand, right or wrong. @returns {Setup} */
  get setup() {
    const count = (/** @type {HTMLInputElement} */ input) =>
      Math.min(Math.max(Math.trunc(Number(input.value)), 0), 1e9);
    const palette = this.#palette.value.trim();
    return {
      pegs: count(this.#pegs),
      ...(palette ? { palette } : { colors: count(this.#colors) }),
      repeats: this.#repeats.input.checked,
      guesses: count(this.#guesses),
      scoring: /** @type {Setup["scoring"]} */ (this.#scoring.value),
      feedback: /** @type {Setup["feedback"]} */ (this.#feedback.value),
    };
  }

  /** @param {Board} board */
  show({ name, setup, colors }, { inferred = false } = {}) {
    const isPreset = this.#presets.some((preset) => preset.name === name);
    this.#preset.value = inferred ? INFERRED : isPreset ? name : CUSTOM;
    if (this.#preset.value === CUSTOM) this.custom.open = true;
    this.#pegs.value = `${setup.pegs}`;
    this.#colors.value = `${colors.length}`;
    this.#guesses.value = `${setup.guesses}`;
    this.#palette.value = setup.palette ?? "";
    this.#repeats.input.checked = setup.repeats;
    this.#scoring.value = setup.scoring;
    this.#feedback.value = setup.feedback;
    this.#error.textContent = "";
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
      if (asked === JSON.stringify(this.setup)) this.show(board);
      this.onChange?.(board);
    } catch (error) {
      report(error, this.#error);
    }
  }
}
