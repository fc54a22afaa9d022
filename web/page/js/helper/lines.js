// How each line of the text was read. One that was refused can be mended where it stands.

/** @import { Answers, Setup } from "../types.js" */

import { VERBATIM, button, muted } from "../ui/controls.js";
import { fill, freshId, h, unseen } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @typedef {Answers["read_clues"]["lines"][number]} Line */

/**
 * @typedef {object} Actions
 * @property {(number: number, text: string) => void} mend Replaces a line.
 * @property {(change: Setup) => void} takeOffer
 */

/** Of a longer text, so many lines are listed, and so many more that were refused. */
const MOST_LISTED = 50;

/**
 * @param {number} number
 * @param {Actions} actions
 */
function lineItem(number, { mend, takeOffer }) {
  const source = h("span", { class: "source" });
  const reading = h("span", { id: freshId() });
  const box = h("textarea", {
    ...VERBATIM,
    autocapitalize: "off",
    rows: 1,
    "aria-label": `Mend line ${number}`,
    "aria-describedby": reading.id,
  });
  box.addEventListener("input", () => mend(number, box.value.replaceAll("\n", " ")));
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  const label = h("span", { class: "number" }, unseen("Line "), number);
  const element = h("li", {}, label, h("div", {}, source, box, reading));

  /**
   * @param {Line} line
   * @param {string} text
   * @param {boolean} urgent
   */
  function show({ kind, row, error, offer, reading: words }, text, urgent) {
    const isMending = box === document.activeElement && box.value.replaceAll("\n", " ") === text;
    element.dataset.kind = kind;
    if (!isMending) box.value = text;
    // The box stays for as long as the player is typing in it.
    box.hidden = !error && !isMending;
    box.ariaInvalid = `${Boolean(error)}`;
    source.hidden = !box.hidden;
    source.textContent = text;
    // The answer cites clues by their own numbers, which are not the lines'.
    const name =
      kind === "clue" && row !== null && h("span", { class: "name" }, `Clue ${row + 1} `);
    reading.className = error ? "error" : "reading";
    reading.role = error && urgent ? "alert" : null;
    fill(
      reading,
      name,
      error ?? words,
      offer && button(offer.label, () => takeOffer(offer.setup), "small"),
    );
  }
  return { element, box, show };
}

/** @param {Actions} actions */
export function lineList(actions) {
  const list = h("ol", { class: "lines", "aria-label": "How each line was read", hidden: true });
  const rest = muted();
  rest.hidden = true;
  /** By line number. @type {Map<number, ReturnType<typeof lineItem>>} */
  let items = new Map();

  return {
    element: [list, rest],

    /**
     * @param {Line[]} lines
     * @param {string} text
     * @param {boolean} urgent False while a line may be only half typed.
     */
    show(lines, text, urgent) {
      const texts = text.split("\n");
      const isMending = (/** @type {number} */ number) =>
        items.get(number)?.box === document.activeElement;
      const later = lines.slice(MOST_LISTED).filter((line) => line.error || isMending(line.number));
      const listed = [...lines.slice(0, MOST_LISTED), ...later.slice(0, MOST_LISTED)];
      // A line that is emptied to be typed afresh is blank, and keeps its box all the same.
      const emptied = [...items.keys()].find((n) => isMending(n) && texts[n - 1]?.trim() === "");
      if (emptied) {
        const none = { row: null, error: null, offer: null };
        listed.push({ ...none, number: emptied, kind: "skipped", reading: "" });
        listed.sort((a, b) => a.number - b.number);
      }

      const old = items;
      items = new Map(listed.map(({ number: n }) => [n, old.get(n) ?? lineItem(n, actions)]));
      for (const [number, { element }] of old) if (!items.has(number)) element.remove();
      // An item that stays is not moved, which would take the focus from it.
      [...items.values()].forEach(({ element, show }, index) => {
        if (element.parentNode !== list) list.insertBefore(element, list.children[index] ?? null);
        show(listed[index], texts[listed[index].number - 1], urgent);
      });
      list.hidden = listed.length === 0;
      rest.hidden = listed.length >= lines.length;
      rest.textContent = `${plural(lines.length - listed.length, "more line")}, not listed.`;
    },

    /** @param {number} number */
    focus: (number) => items.get(number)?.box.focus(),

    /** Marks the lines of the clues that conflict. @param {(number: number) => boolean} isCited */
    highlight(isCited) {
      for (const [number, { element }] of items) element.classList.toggle("cited", isCited(number));
    },
  };
}
