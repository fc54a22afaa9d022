// The player's record, by board.

/** @import { BoardStats, Group, Stats, View } from "../types.js" */

import { habitCard } from "../learn/habit.js";
import { ask } from "../session.js";
import { backupCard } from "../stats/backup.js";
import { historyCard } from "../stats/history.js";
import { figures, histogram, skillCharts } from "../ui/chart.js";
import { card, field, linkButton, muted, section, select, stack } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { capital, day, plural, signed, whole } from "../ui/format.js";
import { report } from "../ui/messages.js";
import { playerPicker } from "../ui/players.js";

/** Games are rated so many at a time, so that leaving the view wastes little. */
const RATING_BATCH = 20;

/** @param {{ played: number, won: number }} record */
const winRate = ({ played, won }) => (played > 0 ? `${Math.round((100 * won) / played)}%` : "–");

/**
 * @param {Group} group
 * @param {boolean} isChilds A child gets no decimals.
 */
function groupCharts(group, isChilds) {
  const { trend } = group;
  const mean = isChilds ? null : group.mean;
  // A date stands once, under the last of its games.
  const points = trend.map((point, index) => ({
    ...point,
    label:
      trend[index + 1] && day(trend[index + 1].time) === day(point.time) ? "" : day(point.time),
    name: `${plural(point.games, "game")} up to ${day(point.time)}`,
  }));
  const skill = skillCharts("over time", points);
  return [
    figures([
      ["Played", whole(group.played)],
      ["Won", winRate(group)],
      !isChilds && ["Mean guesses", group.mean_guesses?.toFixed(2) ?? "–"],
      ["Streak", whole(group.streak)],
      ["Best streak", whole(group.best_streak)],
    ]),
    h(
      "div",
      { class: "charts" },
      group.histogram.length > 0 && section("Guesses needed", histogram(group.histogram, "game")),
      mean && section(`Loss: ${mean.loss.toFixed(2)} a game`, skill.loss),
      mean &&
        group.category !== "evasive" &&
        section(`Luck: ${signed(mean.luck)} a game`, skill.luck),
    ),
    mean && !mean.exact && muted("Some of these ratings are estimates."),
  ];
}

/**
 * Puts `items` in the list, and gives the one that is chosen: the same as before, if it is there.
 * @template T
 * @param {HTMLSelectElement} list
 * @param {T[]} items
 * @param {(item: T) => string} nameOf
 * @param {(item: T) => string} [keyOf] What tells items apart, if their names may not.
 */
function offer(list, items, nameOf, keyOf = nameOf) {
  const option = (/** @type {T} */ item) =>
    h(
      "option",
      { value: keyOf(item), selected: keyOf(item) === list.value },
      capital(nameOf(item)),
    );
  fill(list, items.map(option));
  return items[list.selectedIndex];
}

/** One board's games of one kind, with the fields that choose them. */
function breakdown() {
  const board = select([]);
  const group = select([]);
  const charts = stack();
  const fields = h("div", { class: "fields wide" }, field("Board", board), field("Games", group));
  const element = card("By board", fields, charts);
  /** @type {BoardStats[]} */
  let boards = [];

  const draw = () => {
    element.hidden = boards.length === 0;
    if (element.hidden) return;
    const { groups, for_children: isChilds } = offer(
      board,
      boards,
      ({ name }) => name,
      ({ board, rows }) => JSON.stringify([board, rows]),
    );
    const chosen = offer(group, groups, ({ label }) => label);
    fill(charts, groupCharts(chosen, isChilds));
  };
  fields.addEventListener("change", draw);
  const show = (/** @type {Stats} */ stats) => {
    boards = stats.boards;
    draw();
  };
  return { element, show };
}

/** @param {Stats} stats */
function overview(stats) {
  if (stats.played === 0) {
    const play = h("p", {}, linkButton("Play", "#/play", "primary"));
    return card(
      "No finished games yet",
      h("p", {}, "Finish one, and see your skill apart from your luck."),
      play,
    );
  }
  return card(
    "All games",
    figures([
      ["Played", whole(stats.played)],
      ["Won", winRate(stats)],
      ["Daily streak", whole(stats.daily.streak)],
      ["Best daily streak", whole(stats.daily.best_streak)],
    ]),
    stats.unrated > 0 && muted(`${plural(stats.unrated, "game")} still to be rated.`),
  );
}

/** @type {View} */
export async function statsView(_, signal) {
  const totals = stack();
  const byBoard = breakdown();
  const habit = habitCard(signal);
  const history = historyCard(signal, load);

  /** @param {number} rate */
  async function show(rate) {
    const stats = await ask({ type: "stats", rate }, { signal });
    fill(totals, overview(stats));
    byBoard.show(stats);
    return stats.unrated;
  }
  /** @param {number} unrated */
  async function rateTheRest(unrated) {
    for (let before = Infinity; unrated > 0 && unrated < before;) {
      [before, unrated] = [unrated, await show(RATING_BATCH)];
    }
  }
  async function load() {
    const [unrated] = await Promise.all([show(0), history.load()]);
    habit.load();
    rateTheRest(unrated).catch(report);
  }

  await load();
  const heading = h("div", { class: "heading wraps" }, h("h1", {}, "Stats"), await playerPicker());
  return stack(heading, totals, habit.element, byBoard.element, history.element, backupCard(load));
}
