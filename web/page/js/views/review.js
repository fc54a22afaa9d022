// A finished game, rated turn by turn against perfect play.

/** @import { Game, Review, Turn, View } from "../types.js" */

import { marks, pegs } from "../board/pegs.js";
import { ask } from "../session.js";
import { chart, figures, skillCharts } from "../ui/chart.js";
import { button, card, cluster, linkButton, muted, stack, waiting } from "../ui/controls.js";
import { fill, h, unseen } from "../ui/dom.js";
import { brief, capital, plural, signed, whole } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { announce, errorLine, report } from "../ui/messages.js";

/**
 * @param {number} count
 * @param {Turn} turn
 */
const codes = (count, turn) => `${turn.counts_exact ? "" : "about "}${plural(count, "code")}`;

/** A good guess divides the codes, so their scale is logarithmic. @param {Turn[]} turns */
function codesChart(turns) {
  /** @type {(label: string, name: string, count: number, turn: Turn) => import("../ui/chart.js").Column} */
  const column = (label, name, count, turn) => ({
    label,
    spoken: `${name}: ${codes(count, turn)}.`,
    value: Math.log2(count + 1),
    text: `${turn.counts_exact ? "" : "~"}${brief(count)}`,
  });
  const start = column("Start", "At the start", turns[0].before, turns[0]);
  const later = turns.map((turn, index) =>
    column(`${index + 1}`, `After guess ${index + 1}`, turn.after, turn),
  );
  return chart("Codes left", [start, ...later], { series: "left" });
}

/**
 * @param {Game} game
 * @param {Turn} turn
 * @param {number} index
 */
function turnItem({ key, board, rows, retries }, turn, index) {
  const retry = async () => {
    location.hash = `#/play/${(await ask({ type: "retry", game: key, turn: index + 1 })).key}`;
  };
  const tags = cluster(
    h("span", { class: `tag ${turn.label}` }, capital(turn.label)),
    turn.rating === "estimate" && h("span", { class: "tag" }, "Estimate"),
  );
  const played = h(
    "div",
    { class: "played-turn" },
    h("b", { class: "number" }, unseen("Guess "), index + 1),
    pegs(board, turn.guess, "small", rows[index].marks),
    marks(board, rows[index]),
    unseen(rows[index].reply),
  );
  const facts = h(
    "div",
    { class: "stack tight" },
    h(
      "p",
      {},
      `${capital(codes(turn.before, turn))} to ${whole(turn.after)}. `,
      `Loss ${turn.loss.toFixed(2)}, luck ${signed(turn.luck)}.`,
      !turn.fits && " It could not have been the secret.",
    ),
    turn.best !== turn.guess && cluster(muted("Best was"), pegs(board, turn.best, "tiny")),
  );
  const again = button(
    [icon("retry"), "Retry", unseen(` from guess ${index + 1}`)],
    retry,
    "small",
  );
  return h("li", {}, played, tags, facts, index < retries && again);
}

/**
 * @param {Game} game
 * @param {Review} review
 */
function reviewCards(game, { par, loss, luck, turns, summary, rating }) {
  const points = turns.map((turn, index) => ({
    ...turn,
    label: `${index + 1}`,
    name: `Guess ${index + 1}`,
  }));
  const skill = skillCharts("by turn", points);
  return [
    card(
      summary,
      figures([
        ["Guesses", `${turns.length}`],
        ["Par", par.toFixed(2)],
        ["Loss", loss.toFixed(2)],
        ["Luck", signed(luck)],
      ]),
      muted(
        "Par is what perfect play needs on average. Loss is what your choices added to it, and luck what the replies took off. ",
        rating === "exact" ? "Every rating is exact." : "Some ratings are estimates.",
      ),
    ),
    h(
      "div",
      { class: "charts" },
      card("Codes left", codesChart(turns), muted("After each guess, on a log scale.")),
      card("Loss", skill.loss),
      card("Luck", skill.luck),
    ),
    card(
      "Turn by turn",
      h(
        "ol",
        { class: "turns" },
        turns.map((turn, index) => turnItem(game, turn, index)),
      ),
    ),
  ];
}

/** @type {View} */
export async function reviewView(key, signal) {
  const game = await ask(key ? { type: "open", game: key } : { type: "find", which: "finished" }, {
    signal,
  });
  const body = stack();
  const error = errorLine();
  if (game.status === "playing") {
    // Asking now would mark the game as assisted.
    fill(
      body,
      h("p", { class: "callout" }, "This game is not over. Its review opens when it ends."),
    );
  } else if (game.rows.length === 0) {
    fill(body, h("p", { class: "callout" }, "This game has no guess to rate."));
  } else {
    fill(body, waiting("Rating your guesses…"));
    ask({ type: "review", game: game.key }, { signal }).then(
      (review) => {
        fill(body, reviewCards(game, review));
        announce(review.summary);
      },
      (failure) => {
        fill(body);
        report(failure, error);
      },
    );
  }
  const title = h(
    "div",
    {},
    h("h1", {}, "Review"),
    muted(h("a", { href: `#/play/${game.key}` }, game.title), ` · ${capital(game.board.name)}`),
  );
  const newGame = linkButton([icon("plus"), "New game"], "#/new");
  return stack(h("div", { class: "heading" }, title, newGame), error, body);
}
