// Modal dialogs.

/** @import { Child } from "./dom.js" */

import { button, cluster, iconButton, stack } from "./controls.js";
import { freshId, h } from "./dom.js";

/**
 * Opens a modal dialog. Closing it removes it, and returns focus to where it was.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const id = freshId();
  const dialog = h("dialog", { "aria-labelledby": id });
  dialog.addEventListener("close", () => dialog.remove());
  const close = iconButton("close", "Close", () => dialog.close());
  dialog.append(stack(h("div", { class: "heading" }, h("h2", { id }, title), close), ...children));
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks a question that must be answered before the game goes on.
 * @param {{ title: string, text: string, yes: string, no: string }} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no }) {
  const refuse = button(no, () => dialog.close(), "primary");
  refuse.autofocus = true;
  const id = freshId();
  const dialog = openDialog(
    title,
    h("p", { id }, text),
    cluster(
      refuse,
      button(yes, () => dialog.close("yes")),
    ),
  );
  dialog.setAttribute("aria-describedby", id);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}
