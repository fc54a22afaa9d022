// Keeps the answer's first line in sight while the answer itself is off the screen.

import { focusHeading } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @param {HTMLElement} answer
 * @param {AbortSignal} signal
 */
export function verdictBar(answer, signal) {
  const words = h("span");
  const open = () => {
    focusHeading(answer);
    answer.scrollIntoView({ block: "start" });
  };
  const element = h(
    "button",
    { type: "button", class: "verdict", hidden: true, onclick: open },
    words,
    h("b", {}, "Show"),
  );
  // The foot of the screen does not count: the bar itself would cover that much.
  const observer = new IntersectionObserver(
    (entries) => (element.hidden = !words.textContent || Boolean(entries.at(-1)?.isIntersecting)),
    { rootMargin: "0px 0px -80px 0px" },
  );
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    element,
    /** Call it once the answer is drawn. @param {string} verdict Empty if there is none. */
    show(verdict) {
      words.textContent = verdict;
      observer.disconnect();
      if (verdict) observer.observe(answer.firstElementChild ?? answer);
      else element.hidden = true;
    },
  };
}
