// The list of saved games.

/** @import { Entry } from "../types.js" */

import { ask } from "../session.js";
import { button, card, iconButton } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { capital, day, plural } from "../ui/format.js";
import { announce, errorLine, guarded } from "../ui/messages.js";

const PAGE = 10;

/**
 * @param {Entry} entry
 * @param {(key: string) => unknown} remove
 */
function entryItem(entry, remove) {
  const { key, title, board, status, result, guesses, assisted, reviewable, time } = entry;
  const about = [
    day(time),
    capital(board),
    status === "playing" && plural(guesses, "guess", "guesses"),
    assisted && "Assisted",
  ]
    .filter(Boolean)
    .join(" · ");
  const link = h(
    "a",
    { href: `#/${reviewable ? "review" : "play"}/${key}` },
    h("span", {}, h("b", {}, title), " ", h("span", { class: "muted" }, about)),
    " ",
    h("span", { class: `tag ${status}` }, status === "playing" ? "Continue" : capital(result)),
  );
  const text = `${title}, ${about}. It leaves the history and the stats for good.`;
  const question = { title: "Delete this game?", text, yes: "Delete", no: "Keep it" };
  const onDelete = async () => (await confirmed(question)) && remove(key);
  return h("li", {}, link, iconButton("bin", `Delete ${title}, ${about}`, onDelete));
}

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} onDelete Draws again whatever counted the game.
 */
export function historyCard(signal, onDelete) {
  const list = h("ol", { class: "links history" });
  const error = errorLine();
  let limit = PAGE;
  const more = button("Show more", async () => {
    const shown = limit;
    limit += 3 * PAGE;
    await load();
    list.querySelectorAll("a")[shown]?.focus();
  });
  const element = card("History", error, list, more);
  const remove = guarded(error, async (/** @type {string} */ game) => {
    const place = [...list.children].findIndex((item) => item.matches(":focus-within"));
    await ask({ type: "delete", game }, { signal });
    await onDelete();
    announce("The game is deleted.");
    const links = [...list.querySelectorAll("a")];
    (links[place] ?? links.at(-1) ?? document.querySelector("h1"))?.focus();
  });

  async function load() {
    const { games } = await ask({ type: "played", limit: limit + 1 }, { signal });
    fill(
      list,
      games.slice(0, limit).map((entry) => entryItem(entry, remove)),
    );
    more.hidden = games.length <= limit;
    element.hidden = games.length === 0;
  }
  return { element, load };
}
