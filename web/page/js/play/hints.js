// The coach's hints, one at a time.

/** @import { Hint } from "../types.js" */
/** @import { Surface, Table } from "./table.js" */

import { pegs } from "../board/pegs.js";
import { note, notesOn } from "../memory.js";
import { latestOnly } from "../session.js";
import { button } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce, guarded } from "../ui/messages.js";
import { help } from "./help.js";
import { Walk } from "./walk.js";

/**
 * @param {Table} table
 * @param {Surface} surface
 * @param {HTMLElement} error
 */
export function hints(table, surface, error) {
  const { key, board } = table.game;
  const walk = new Walk(surface);
  const nextSearch = latestOnly(table.signal);
  let state = notesOn(key).hints ?? { turn: 0, given: [] };

  const stopAt = (/** @type {Hint} */ { text, label, lights, guess }) => {
    const use = () => guess && surface.load?.(guess);
    const offer = guess && [
      pegs(board, guess, board.for_children ? "small" : "tiny"),
      button([board.for_children && icon("plus"), "Use it"], use, "small"),
    ];
    return { text, label, lights, offer };
  };
  const isSpent = () => state.given.at(-1)?.more === null;
  const draw = () => {
    walk.show(state.given.map(stopAt));
    fill(more, icon("bulb"), isSpent() ? "No more hints" : (state.given.at(-1)?.more ?? "Hint"));
    more.ariaDisabled = `${isSpent()}`;
  };
  const askForHint = guarded(error, async () => {
    if (isSpent()) return;
    fill(more, icon("bulb"), "Thinking…");
    try {
      const request = { game: key, after: state.cursor, warn: true };
      const answer = await help(table, { type: "next_hint", ...request }, nextSearch());
      if (!answer) return;
      const { hint } = answer;
      state = { turn: state.turn, cursor: hint.cursor, given: [...state.given, hint] };
      note(key, { hints: state });
      announce(hint.text);
    } finally {
      draw();
    }
    await table.refresh();
  });
  const more = button("", askForHint, "ask-hint");

  table.watch((game) => {
    // The cursor outlives the turn: by it the coach knows what it has told already.
    if (state.turn !== game.rows.length || table.over) {
      nextSearch();
      state = { ...state, turn: game.rows.length, given: [] };
    }
    draw();
  });
  return { button: more, element: walk.element };
}
