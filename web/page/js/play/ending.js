// What a finished game offers: its result, its review, and the next game.

/** @import { Icon } from "../ui/icons.js" */
/** @import { Surface, Table } from "./table.js" */

import { ask } from "../session.js";
import { button, card, focusHeading, linkButton, paragraphs, spread } from "../ui/controls.js";
import { stack, waiting } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { errorLine, guarded } from "../ui/messages.js";
import { openShare } from "./share.js";
import { solutionPanel } from "./solution.js";

/**
 * @param {Table} table
 * @param {string} route Where the next game opens.
 * @param {Surface} surface
 */
function endingCard(table, route, surface) {
  const { game, signal } = table;
  const isPuzzle = game.kind === "puzzle";
  const { headline, remarks, reviewable, invites, share_result: result } = game;
  const error = errorLine();
  const again = guarded(error, async () => {
    const next = await ask({ type: "again", game: game.key }, { signal });
    location.hash = `#/${route}/${next.key}`;
  });
  const forKids = game.board.for_children;
  const sum = h(
    "div",
    { hidden: !reviewable || forKids || isPuzzle },
    waiting("Rating your guesses…"),
  );
  if (!sum.hidden) {
    ask({ type: "review", game: game.key }, { signal }).then(
      ({ advice }) => fill(sum, h("p", { class: "callout" }, advice)),
      // The review's own view says what went wrong.
      () => (sum.hidden = true),
    );
  }
  const element = card(
    headline,
    // The classroom's results hold these lines already.
    route === "play" && remarks.length > 0 && h("div", {}, paragraphs(remarks)),
    sum,
    spread(
      game.again && button([forKids && icon("retry"), game.again], again, "primary"),
      reviewable && linkButton([icon("chart"), "Review"], `#/review/${game.key}`),
      (game.id || result) &&
        button([icon("link"), "Share"], () => openShare(game.id, result, invites)),
    ),
    isPuzzle && solutionPanel(table, surface),
    error,
  );
  element.classList.add("ending", game.status);
  if (forKids) {
    /** @type {Icon[]} */
    const faces = game.status === "won" ? ["star", "star", "smile", "star", "star"] : ["smile"];
    element.classList.add("cheerful");
    element.prepend(h("div", { class: "cheer" }, faces.map(icon)));
  }
  return element;
}

/**
 * @param {Table} table
 * @param {string} route
 * @param {Surface} surface
 */
export function endingPanel(table, route, surface) {
  const panel = stack();
  table.watch(() => {
    fill(panel, table.over && endingCard(table, route, surface));
    // The row in play is gone, and the focus must not go with it.
    if (panel.isConnected) focusHeading(panel);
  });
  return panel;
}
