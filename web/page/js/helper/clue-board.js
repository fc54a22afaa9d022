// The helper's board: its clues, and a row for adding or changing one.

/** @import { Board, Row, Setup } from "../types.js" */

import { blank } from "../board/draft.js";
import { Editor } from "../board/editor.js";
import { Frame } from "../board/frame.js";
import { listenForKeys } from "../board/keys.js";
import { numbersOf } from "../board/pegs.js";
import { ReplyPicker } from "../board/reply-picker.js";
import { recall, remember } from "../memory.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, freshId, h } from "../ui/dom.js";
import { announce, errorLine, guarded } from "../ui/messages.js";

/** @typedef {{ guess: string, numbers: number[] }} Entry A clue as it is entered. */

/**
 * @param {Board} board
 * @param {(index: number, entry: Entry | null, rules: Setup) => Promise<void>} edit Adds, changes
 *   or removes a clue, with a change of rules if need be.
 * @param {AbortSignal} signal
 */
export function clueBoard(board, edit, signal) {
  /** A row that was kept belongs to one board. */
  const owner = JSON.stringify(board.setup);
  const frame = new Frame(board);
  const picker = new ReplyPicker(board);
  const reason = h("p", { class: "reason", id: freshId() });
  const error = errorLine();
  const editor = new Editor(board, { holds: false, onChange: draw });
  /** @type {Row[]} */
  let rows = [];
  /** The index of the clue that is being changed. @type {number | null} */
  let changing = null;

  function keep() {
    remember("helper row", {
      of: owner,
      draft: editor.draft,
      numbers: picker.numbers,
      changing,
    });
  }
  function draw() {
    keep();
    error.textContent = "";
    reason.textContent = editor.lack || "Set the reply.";
    saveButton.textContent = changing === null ? "Add clue" : `Save clue ${changing + 1}`;
    saveButton.classList.toggle("primary", !editor.lack);
    changeTools.hidden = changing === null;
    frame.showActive((changing ?? rows.length) + 1, editor.row);
  }
  function reset() {
    changing = null;
    picker.set([0, 0]);
    editor.set(blank(board.setup.pegs));
    editor.focus();
  }
  /** @param {number} index */
  function change(index) {
    changing = index;
    picker.set(numbersOf(board, rows[index]));
    editor.load(rows[index].guess.text);
    announce(`Changing clue ${index + 1}.`);
    editor.focus();
  }
  /**
   * @param {boolean} keepIt False removes the clue.
   * @param {Setup} rules
   */
  async function commit(keepIt, rules = {}) {
    if (keepIt) editor.expectFull();
    await edit(
      changing ?? rows.length,
      keepIt ? { guess: editor.text, numbers: picker.numbers } : null,
      rules,
    );
    reset();
  }
  /** @type {(rules?: Setup) => Promise<void>} */
  const save = guarded(
    error,
    (rules = {}) => editor.inTurn(() => commit(true, rules)),
    (rules) => save(rules),
  );
  const remove = guarded(error, () => commit(false));
  const saveButton = button("", save, "submit");
  saveButton.setAttribute("aria-describedby", reason.id);
  const changeTools = h(
    "div",
    { class: "actions" },
    button("Remove this clue", remove),
    button("Cancel", reset),
  );

  const actions = h("div", { class: "actions" }, editor.eraser, reason, saveButton);
  fill(frame.tray, editor.palette, picker.element, actions, changeTools, error);
  Object.assign(frame.element.dataset, { tools: "", loose: "" });
  picker.element.addEventListener("change", keep);
  listenForKeys(editor, save, signal);

  const kept = recall("helper row", { of: "", draft: editor.draft, numbers: [0, 0], changing });
  if (kept.of === owner) {
    picker.set(kept.numbers);
    changing = kept.changing;
    editor.set(kept.draft);
  }

  return {
    board,
    element: frame.element,
    /** @param {Row[]} clues */
    show(clues) {
      rows = clues;
      if (changing !== null && changing >= rows.length) changing = null;
      frame.showRows(
        rows,
        () => "Clue",
        (index) => iconButton("pencil", `Change clue ${index + 1}`, () => change(index)),
      );
      draw();
    },
    /** @param {string} code */
    load(code) {
      changing = null;
      editor.load(code);
      picker.focus();
    },
    highlight: (/** @type {number[]} */ numbers) => frame.highlight(numbers),
  };
}
