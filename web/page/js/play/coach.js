// The coach beside a game: hints, the notebook, and the warning before a guess.

/** @import { Surface, Table } from "./table.js" */

import { recall, remember } from "../memory.js";
import { card, checkbox, muted, spread } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { errorLine } from "../ui/messages.js";
import { hints } from "./hints.js";
import { notebook } from "./notebook.js";
import { dock } from "./stage.js";

/**
 * @param {Table} table
 * @param {Surface} surface
 */
export function coachPanel(table, surface) {
  const error = errorLine();
  const hint = hints(table, surface, surface.error ?? error);
  const book = notebook(table, error);
  const warning = checkbox("Warn me if a guess cannot be the secret", recall("warn", false), (on) =>
    remember("warn", on),
  );
  const panel = card(
    "Coach",
    spread(dock(hint.button, surface.tools, table.signal), book.button),
    error,
    dock(hint.element, surface.advice, table.signal),
    book.element,
    h(
      "div",
      {},
      warning.element,
      muted("Help marks a game as assisted. The coach never sees the secret."),
    ),
  );
  table.watch(() => (panel.hidden = table.over));
  return panel;
}
