// The coach's notebook: what is still possible.

/** @import { Board, Notebook } from "../types.js" */
/** @import { Table } from "./table.js" */

import { peg } from "../board/pegs.js";
import { note, notesOn } from "../memory.js";
import { Refusal } from "../refusal.js";
import { latestOnly } from "../session.js";
import { button, muted, scroller, stack, waiting } from "../ui/controls.js";
import { fill, h, unseen } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, report } from "../ui/messages.js";
import { help } from "./help.js";

/**
 * A grid with a line for each color: where it can still be, and how often.
 * @param {Board} board
 * @param {Notebook} notebook
 */
function notebookGrid(board, { positions, colors }) {
  const lines = board.colors.map((color, index) => {
    const { least, most } = colors[index];
    const cells = positions.map((possible) =>
      possible.includes(color.symbol)
        ? h("td", {}, peg(color, board), unseen("possible"))
        : h("td", {}, h("span", { class: "out" }), unseen("ruled out")),
    );
    const count = most === 0 ? "none" : least === most ? least : `${least} to ${most}`;
    return h("tr", {}, h("th", { scope: "row" }, color.name), cells, h("td", {}, count));
  });
  const places = positions.map((_, index) => h("th", { scope: "col" }, unseen("Peg "), index + 1));
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, board.has_words ? "Letter" : "Color"),
    places,
    h("th", { scope: "col" }, "Count"),
  );
  return scroller(
    "Notebook",
    h("table", { class: "notebook" }, h("thead", {}, head), h("tbody", {}, lines)),
  );
}

/**
 * @param {Table} table
 * @param {HTMLElement} error
 */
export function notebook(table, error) {
  const { key, board } = table.game;
  const page = stack();
  const nextSearch = latestOnly(table.signal);
  let open = notesOn(key).notebook ?? false;
  let turn = -1;

  /** @returns {Promise<void>} */
  async function draw() {
    const signal = nextSearch();
    page.ariaBusy = null;
    toggle.ariaExpanded = `${open}`;
    if (!open || table.over) return fill(page);
    // The old page keeps its room, so that nothing jumps.
    if (page.hasChildNodes()) page.ariaBusy = "true";
    else fill(page, waiting("Working it out…"));
    const answer = await help(table, { type: "notebook", game: key, warn: true }, signal);
    if (!answer) return setOpen(false);
    const { left, notebook } = answer;
    const caveat =
      !notebook.exact && muted("The search was cut short: the clues may rule out more.");
    fill(page, h("h3", {}, left.text), notebookGrid(board, notebook), caveat);
    page.ariaBusy = null;
    announce(left.text);
    await table.refresh();
  }
  const redraw = () =>
    draw().catch((failure) => {
      if (failure instanceof Refusal) fill(page);
      report(failure, error);
    });
  /** @param {boolean} wanted */
  function setOpen(wanted) {
    note(key, { notebook: (open = wanted) });
    error.textContent = "";
    return redraw();
  }
  const toggle = button([icon("book"), "Notebook"], () => setOpen(!open));

  table.watch((game) => {
    if (turn !== game.rows.length) void redraw();
    turn = game.rows.length;
  });
  return { button: toggle, element: page };
}
