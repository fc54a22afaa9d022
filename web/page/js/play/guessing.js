// The board on which the player guesses.

/** @import { Game } from "../types.js" */
/** @import { Surface, Table } from "./table.js" */

import { nextRow } from "../board/draft.js";
import { Editor } from "../board/editor.js";
import { Frame } from "../board/frame.js";
import { listenForKeys } from "../board/keys.js";
import { isMarked } from "../board/pegs.js";
import { note, notesOn } from "../memory.js";
import { Refusal } from "../refusal.js";
import { button } from "../ui/controls.js";
import { fill, freshId, h, unseen } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { announce, errorLine, guarded } from "../ui/messages.js";
import { allRows, guessesLeft, spokenEnding } from "./table.js";

export const UNTOLD = "The marks do not say which peg they mean.";

/** The last row, and how the game stands after it. @param {Game} game */
function spokenTurn(game) {
  const { guess, reply } = game.rows[game.rows.length - 1];
  const left = `${plural(guessesLeft(game), "guess", "guesses")} left.`;
  return `Guess ${allRows(game).length}: ${guess.words}. ${reply}. ${game.awaiting === "nothing" ? spokenEnding(game) : left}`;
}

/**
 * @param {Pick<Table, "game" | "over" | "signal" | "watch" | "guess">} table
 * @returns {Surface & { frame: Frame, editor: Editor, tools: HTMLElement, error: HTMLElement }}
 */
export function guessingBoard(table) {
  const { key, board, clues, goal, kind } = table.game;
  const forKids = board.for_children;
  const frame = new Frame(board);
  const reason = h("p", { class: "reason", id: freshId() });
  const error = errorLine();

  let drafted = notesOn(key).drafted ?? table.game.rows.length;

  const editor = new Editor(board, {
    holds: !forKids && kind !== "puzzle",
    onChange(draft) {
      note(key, { draft, drafted });
      error.textContent = "";
      reason.textContent = editor.lack || "Ready.";
      submitButton.classList.toggle("primary", !editor.lack);
    },
  });
  async function play() {
    editor.expectFull();
    const { draft, text } = editor;
    // Such a row is full again at once, and a second press would play it twice.
    if (draft.held.every(Boolean) && text === table.game.rows.at(-1)?.guess.text)
      throw new Refusal("Every peg is held from the last row. Change one first.");
    reason.textContent = "Scoring…";
    const played = await table.guess(text).finally(() => editor.set(draft));
    if (!played) return;
    editor.set(nextRow(draft));
    announce(spokenTurn(table.game));
    if (editor.row.contains(document.activeElement)) editor.focus();
    frame.reveal();
  }
  const submit = guarded(error, () => editor.inTurn(play));
  const submitButton = button(
    forKids ? [icon("check"), unseen("Submit")] : "Submit",
    submit,
    "submit",
  );
  submitButton.setAttribute("aria-describedby", reason.id);

  const tools = h("div", { class: "tools" });
  const actions = h("div", { class: "actions" }, editor.eraser, tools, reason, submitButton);
  const opening = h("p", { class: "opening" }, goal, !isMarked(board) && ` ${UNTOLD}`);
  frame.advice.append(opening);
  frame.showLegend();
  fill(frame.tray, editor.palette, actions, error);
  editor.set(notesOn(key).draft ?? editor.draft);
  listenForKeys(editor, submit, table.signal);
  frame.keepFocusClearOfTray(table.signal);

  table.watch((game) => {
    const rows = allRows(game);
    // The row was played after all, though its answer never came.
    const spent = game.rows[drafted]?.guess.text === editor.text;
    drafted = game.rows.length;
    if (spent) editor.set(nextRow(editor.draft));
    editor.lastRow = rows.at(-1)?.guess.colors ?? [];
    frame.showShield(game.secret?.text);
    frame.showRows(rows, (index) => (index < clues.length ? "Clue" : "Guess"));
    frame.showActive(rows.length + 1, table.over ? null : editor.row);
    frame.showAhead(rows.length + 2, table.over ? 0 : guessesLeft(game) - 1);
    frame.tray.hidden = table.over;
    if (game.rows.length > 0 || table.over) opening.remove();
    frame.element.dataset.status = game.status;
  });

  return {
    element: frame.element,
    load(code) {
      editor.load(code);
      editor.focus();
    },
    frame,
    editor,
    advice: frame.advice,
    tools,
    error,
    light: (lights) => frame.light(lights),
    showLit: () => frame.showLit(),
    reveal: () => frame.reveal(),
  };
}
