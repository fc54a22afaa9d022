// Enters a reply: a row of numbers for each kind of mark.

/** @import { Board } from "../types.js" */

import { freshId, h, times } from "../ui/dom.js";
import { capital } from "../ui/format.js";
import { counted, marksOf } from "./pegs.js";

/**
 * @param {string} name
 * @param {HTMLElement[]} marks
 * @param {number} most
 */
function counter(name, marks, most) {
  const group = freshId();
  const inputs = times(most + 1, (value) =>
    h("input", { type: "radio", name: group, value, checked: value === 0 }),
  );
  const choices = inputs.map((input) => h("label", {}, input, h("span", {}, input.value)));
  const element = h(
    "div",
    { class: "counter", role: "radiogroup", "aria-labelledby": group },
    h("span", { class: "label", id: group }, marks, name),
    h("span", { class: "segments" }, choices),
  );
  return { inputs, element };
}

export class ReplyPicker {
  #counters;

  /** @param {Board} board */
  constructor(board) {
    this.#counters = counted(board).map((mark) =>
      counter(capital(mark), marksOf(mark), board.setup.pegs),
    );
    this.element = h(
      "div",
      { class: "stack tight" },
      this.#counters.map(({ element }) => element),
    );
    this.element.addEventListener("keydown", (event) => this.#typeDigit(event));
    // Once one number is chosen, any that is not is 0.
    this.element.addEventListener("change", () => this.set(this.numbers));
  }

  /** A digit picks its number, and moves on to the next kind of mark. @param {KeyboardEvent} event */
  #typeDigit(event) {
    if (!/^\d$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    const index = this.#counters.findIndex(({ element }) => element.matches(":focus-within"));
    this.#counters[index].inputs[Number(event.key)]?.click();
    this.focus(Math.min(index + 1, this.#counters.length - 1));
  }

  get numbers() {
    return this.#counters.map(({ inputs }) => inputs.findIndex((input) => input.checked));
  }

  /** @param {number[]} numbers */
  set(numbers) {
    this.#counters.forEach(
      ({ inputs }, index) => ((inputs[numbers[index]] ?? inputs[0]).checked = true),
    );
  }

  get isBlank() {
    return this.numbers.includes(-1);
  }

  /** Leaves no number chosen. */
  clear() {
    for (const input of this.#counters.flatMap(({ inputs }) => inputs)) input.checked = false;
  }

  focus(counter = 0) {
    const { inputs } = this.#counters[counter];
    (inputs.find((input) => input.checked) ?? inputs[0]).focus();
  }
}
