// The saved games' way in and out of files.

import { Refusal } from "../refusal.js";
import { ask, currentPlayer, served } from "../session.js";
import { button, card, cluster, muted } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { errorLine, guarded } from "../ui/messages.js";

/** @param {() => Promise<void>} onImport */
export function backupCard(onImport) {
  const error = errorLine();
  const outcome = h("p", { role: "status" });
  const save = guarded(error, async (/** @type {"json" | "csv"} */ format) => {
    const { text, games } = await ask({ type: "export", format, finished_only: false });
    // A name is any text, and a file's name is not.
    const whose = currentPlayer()
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "");
    download(`pegwise-${whose || "games"}.${format}`, text);
    outcome.textContent = `Exported ${plural(games, "game")}.`;
  });
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  const load = guarded(error, async () => {
    const chosen = file.files?.[0];
    file.value = outcome.textContent = "";
    if (!chosen) return;
    const text = await chosen.text().catch(() => {
      throw new Refusal(`${chosen.name} cannot be read. Choose it again.`);
    });
    const { added, updated, known } = await ask({ type: "import", text });
    outcome.textContent = `Imported: ${added} new, ${updated} played further, ${known} already here.`;
    await onImport();
  });
  file.addEventListener("change", load);
  return card(
    "Your games",
    muted(
      served
        ? "They are shared with the terminal game. An export from here leaves out unfinished games, whose secrets it would give away."
        : "They are saved in this browser alone. Export them to keep a copy, or to move them to any other Pegwise.",
    ),
    cluster(
      button("Export JSON", () => save("json")),
      button("Export CSV", () => save("csv")),
      button("Import JSON", () => file.click()),
      file,
    ),
    outcome,
    error,
  );
}
