// Chooses whose games, stats and lessons the page shows.

import { ask, choosePlayer, currentPlayer } from "../session.js";
import { button, cluster, field, form, muted } from "./controls.js";
import { confirmed } from "./dialog.js";
import { select, submitButton } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { errorLine, guarded } from "./messages.js";

/** @param {string} name */
function become(name) {
  choosePlayer(name);
  // The router draws the view again, now for this player.
  dispatchEvent(new HashChangeEvent("hashchange"));
}

function offerToAdd() {
  const name = h("input", { autocomplete: "off", autofocus: true });
  const error = errorLine();
  const add = guarded(error, async () => {
    await ask({ type: "add_player", name: name.value });
    dialog.close();
    become(name.value.trim());
  });
  const dialog = openDialog(
    "Add a player",
    muted("Each player has their own games, stats, streaks and lessons."),
    form(add, field("Name", name), error, cluster(submitButton("Add"))),
  );
}

/**
 * Someone who plays alone gets only a quiet button, or with `onlyIfSeveral` nothing.
 * @returns {Promise<HTMLElement | null>}
 */
export async function playerPicker({ onlyIfSeveral = false } = {}) {
  const { players } = await ask({ type: "players" });
  const name = currentPlayer();
  // Removed elsewhere, or with no game left.
  if (players.every((player) => player.name !== name))
    players.push({ name, label: name, lessons_done: 0 });
  const add = button([icon("two"), "Add a player"], offerToAdd, "small quiet");
  if (players.length === 1) return onlyIfSeveral ? null : cluster(add);

  const choice = select(
    players.map(({ name, label }) => [name, label]),
    name,
  );
  choice.addEventListener("change", () => become(choice.value));
  const error = errorLine();
  const remove = guarded(error, async () => {
    const text = `The games, stats and lessons of ${name} are deleted for good.`;
    if (!(await confirmed({ title: "Remove this player?", text, yes: "Remove", no: "Keep" })))
      return;
    await ask({ type: "remove_player", name });
    become("");
  });
  const tools = !onlyIfSeveral && [add, name && button("Remove", remove, "small quiet"), error];
  return h("div", { class: "cluster players" }, field("Player", choice), tools);
}
