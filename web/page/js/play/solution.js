// A finished puzzle's worked solution, a step at a time.

/** @import { Surface, Table } from "./table.js" */

import { ask } from "../session.js";
import { button, stack } from "../ui/controls.js";
import { fill } from "../ui/dom.js";
import { announce, errorLine, guarded } from "../ui/messages.js";
import { Walk } from "./walk.js";

/**
 * It opens at once, unless the player found the code.
 * @param {Table} table
 * @param {Surface} surface
 */
export function solutionPanel({ game, signal }, surface) {
  const walk = new Walk(surface);
  const error = errorLine();
  const element = stack();
  const open = guarded(error, async (/** @type {boolean} */ asked) => {
    const solved = ask({ type: "solution", game: game.key }, { signal });
    // After a failure, the button tries again.
    const { steps, lights, conclusion } = await solved.finally(() => fill(element, offer, error));
    const stops = [...steps, conclusion].filter(Boolean).map((text, index) => ({
      text,
      lights: lights[index],
      label: index < steps.length ? `Solution, step ${index + 1} of ${steps.length}` : "The answer",
    }));
    fill(element);
    // It goes by the rows that it lights, where there are any.
    if (surface.light && surface.advice) fill(surface.advice, walk.element);
    else fill(element, walk.element);
    walk.show(stops, 0);
    announce(`The solution. ${stops[0].text}`);
    if (asked) walk.focus();
  });
  const offer = button("Show the solution", () => open(true));

  if (game.shows_solution) void open(false);
  else fill(element, offer, error);
  return element;
}
