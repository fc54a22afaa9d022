// Handing a game to someone else.

import { served } from "../session.js";
import { button, field, muted } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, unseen } from "../ui/dom.js";
import { announce } from "../ui/messages.js";

/**
 * Text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const lines = text.split("\n").length;
  const box = lines > 1 ? h("textarea", { rows: Math.min(lines + 1, 12) }) : h("input");
  box.readOnly = true;
  box.value = text;
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = "Copied";
      announce("Copied.");
    } catch {
      // Without HTTPS or permission there is no clipboard, but the player can still copy.
      box.focus();
      box.select();
      announce("The text is selected. Copy it with your keyboard or menu.");
    }
  });
  copy.append(unseen(` the ${label.toLowerCase()}`));
  return h("div", { class: "copyable" }, field(label, box), copy);
}

/**
 * @param {string | null} id
 * @param {string | null} [result] The replies in emoji.
 * @param {boolean} [invites] Whether the result ends with a way to play the game.
 */
export function openShare(id, result, invites) {
  const link = new URL(`#/id/${encodeURIComponent(id ?? "")}`, location.href).href;
  openDialog(
    "Share this game",
    result && copyable("Result", invites ? `${result}\nPlay it: ${link}` : result),
    id && [
      copyable("Link", link),
      served && muted("This link works on this computer alone. The ID works in any Pegwise."),
      copyable("Game ID", id),
    ],
  );
}
