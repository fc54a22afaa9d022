// The strategy explorer: computes a strategy, and shows what it does.

/** @import { Menu, Order, Progress, Strategy, View } from "../types.js" */

import { keepStrategy, keptStrategy } from "../explorer/kept.js";
import { walkCard } from "../explorer/walk.js";
import { recall, remember } from "../memory.js";
import { ask, latestOnly } from "../session.js";
import { BoardPicker } from "../ui/board-picker.js";
import { figures, histogram } from "../ui/chart.js";
import { button, card, checkbox, cluster, codeInput, details } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { field, form, muted, select, stack, submitButton, tight } from "../ui/controls.js";
import { fill, h, nextTask, times } from "../ui/dom.js";
import { whole } from "../ui/format.js";
import { announce, errorLine, report } from "../ui/messages.js";

/** Each method's name, and what it plays. @type {Record<string, [string, string]>} */
const METHODS = {
  optimal: [
    "Optimal",
    "The fewest guesses in all, proven. Above a few thousand codes it can take very long.",
  ],
  best: ["Best in the time", "The fewest guesses in all that can be found in the time."],
  knuth: ["Knuth", "The guess whose worst reply leaves the fewest codes."],
  expected: ["Expected size", "The guess that leaves the fewest codes on average."],
  entropy: ["Entropy", "The guess whose reply tells the most."],
  parts: ["Most parts", "The guess with the most possible replies."],
  simple: ["Simple", "The lowest code that fits."],
};

/** @param {Menu} menu */
async function orderForm(menu) {
  /** @type {Order} */
  const last = recall("explorer", {
    setup: {},
    method: "optimal",
    consistent_only: false,
    interim: true,
  });
  const picker = new BoardPicker(menu.presets, { onChange: () => keep() });
  picker.show(await ask({ type: "board", setup: last.setup ?? {} }).catch(() => menu.presets[0]));
  const method = select(
    Object.entries(METHODS).map(([value, [name]]) => [value, name]),
    last.method,
  );
  const seconds = select(
    [5, 30, 120].map((n) => [`${n}`, `${n} seconds`]),
    `${last.seconds}`,
  );
  const opening = codeInput({ value: last.opening, placeholder: "Any" });
  const depth = select(
    [
      ["", "No limit"],
      ...times(12, (n) => /** @type {[string, string]} */ ([`${n + 1}`, `${n + 1}`])),
    ],
    `${last.max_depth}`,
  );
  const consistent = checkbox("Only guesses that could win", last.consistent_only ?? false);
  const about = muted();
  const time = field("Time", seconds);

  /** @returns {Order} */
  const order = () => ({
    setup: picker.setup,
    method: /** @type {Order["method"]} */ (method.value),
    opening: opening.value.trim() || null,
    max_depth: Number(depth.value) || null,
    consistent_only: consistent.input.checked,
    seconds: method.value === "best" ? Number(seconds.value) : null,
    interim: true,
  });
  const keep = () => {
    remember("explorer", order());
    about.textContent = METHODS[method.value][1];
    time.hidden = method.value !== "best";
  };
  const limits = details(
    "Limits",
    h("div", { class: "fields" }, field("Opening", opening), field("Most guesses", depth)),
    consistent.element,
  );
  limits.open = Boolean(last.opening || last.max_depth || last.consistent_only);
  const element = stack(picker.element, tight(field("Method", method), about, time, limits));
  element.addEventListener("input", keep);
  keep();
  return { element, order };
}

/** @param {Strategy} strategy */
function summaryCard({ board, method, limits, codes, total, worst, by_depth, verdict, file }) {
  const limited = Object.values(limits).some(Boolean);
  return card(
    `${METHODS[method][0]}, on ${board.name}${limited ? ", within limits" : ""}`,
    figures([
      ["Mean", (total / codes).toFixed(3)],
      ["Worst", `${worst}`],
      ["Total", whole(total)],
      ["Secrets", whole(codes)],
    ]),
    muted(verdict),
    h("h3", {}, "Secrets, by the guesses that they take"),
    histogram(by_depth, "secret"),
    cluster(button("Download the strategy", () => download("strategy.json", file), "small")),
  );
}

/** @type {View} */
export async function explorerView(_, signal) {
  const [menu, kept] = await Promise.all([ask({ type: "menu" }, { signal }), keptStrategy()]);
  const { element: fields, order } = await orderForm(menu);
  const nextSearch = latestOnly(signal);
  const error = errorLine();
  const summary = stack();
  const walk = stack(
    card(
      "Walk the tree",
      h(
        "p",
        {},
        "A strategy says what to guess after every reply. Compute one, and follow it down any branch.",
      ),
    ),
  );
  const progress = h("progress", { "aria-label": "Progress of the search" });
  const percent = h("span", { class: "muted", "aria-hidden": "true" });
  const compute = submitButton("Compute");
  const outcome = h("p", { role: "status" });
  /** The best that the running search has found. @type {Strategy | undefined} */
  let found;
  const stop = button("Stop", () => {
    nextSearch();
    endSearch();
    if (found) take(found);
    outcome.textContent = found
      ? `Stopped. The best strategy found so far is kept: ${whole(found.total)} guesses in all.`
      : "Stopped before a strategy was found.";
  });
  const running = cluster(progress, percent, stop);
  running.hidden = true;

  function endSearch() {
    if (document.activeElement === stop) compute.focus();
    running.hidden = true;
  }
  /** @param {Strategy} strategy */
  function show(strategy) {
    fill(summary, summaryCard(strategy));
    fill(walk, walkCard(strategy));
  }
  /** @param {Strategy} strategy */
  function take(strategy) {
    remember("explorer path", []);
    keepStrategy(strategy);
    show(strategy);
  }
  /** @param {Progress} report */
  function onProgress({ fraction, strategy }) {
    found = strategy ?? found;
    progress.value = fraction;
    const best = found ? `, best ${whole(found.total)}` : "";
    percent.textContent = `${Math.floor(100 * fraction)}%${best}`;
  }
  async function search() {
    const signal = nextSearch();
    found = undefined;
    progress.removeAttribute("value");
    error.textContent = percent.textContent = outcome.textContent = "";
    running.hidden = false;
    try {
      const strategy = await ask({ type: "strategy", ...order() }, { signal, onProgress });
      // Taking in a large strategy is work enough for one task.
      await nextTask();
      take(strategy);
      summary.querySelector(".figures")?.scrollIntoView({ block: "nearest" });
      announce(`Done: ${whole(strategy.total)} guesses in all, and ${strategy.worst} at worst.`);
    } catch (failure) {
      report(failure, error);
    }
    if (!signal.aborted) endSearch();
  }

  if (kept) show(kept);
  const plan = card("Plan", form(search, fields, error, compute, running, outcome));
  return stack(
    h(
      "div",
      {},
      h("h1", {}, "Strategy explorer"),
      muted("How would a computer find every secret?"),
    ),
    h("div", { class: "columns explorer" }, stack(plan, summary), walk),
  );
}
