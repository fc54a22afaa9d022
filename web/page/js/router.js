// Shows the view that the address names, as in `#/play/KEY`.
//
// A view is an async function that returns its element. It gets a signal that aborts when the
// player leaves, and its element gets a `shown` event once it is on the page. When the player
// changes, the view is made again.

/** @import { View } from "./types.js" */

import { currentRoute } from "./address.js";
import { startFirstGame } from "./play/first-visit.js";
import { playerEvents, refreshPlayers, switchPlayer } from "./players.js";
import { RequestError, isRequestError, ownerIn } from "./request-error.js";
import { button, cluster, linkButton } from "./ui/controls.js";
import { byId, h } from "./ui/dom.js";
import { isLoading, loadingLine } from "./ui/loading.js";
import { clearNotices, messageOf } from "./ui/messages.js";
import { explorerView } from "./views/explorer.js";
import { helperView } from "./views/helper.js";
import { ladderView } from "./views/ladder.js";
import { learnView } from "./views/learn.js";
import { matchView } from "./views/match.js";
import { newGameView } from "./views/new-game.js";
import { classroomView, dailyView, gameScreen, playView, sharedView } from "./views/play.js";
import { reviewView } from "./views/review.js";
import { statsView } from "./views/stats.js";
import { homeView, todayView } from "./views/today.js";
import { worksheetView } from "./views/worksheet.js";

/**
 * Each route's view, and the navigation tab that it belongs to.
 * @type {Map<string, [View, string]>}
 */
const ROUTES = new Map([
  ["", [homeView, "today"]],
  ["today", [todayView, "today"]],
  ["play", [playView, "play"]],
  ["classroom", [classroomView, "play"]],
  ["id", [sharedView, "play"]],
  ["daily", [dailyView, "play"]],
  ["new", [newGameView, "play"]],
  ["review", [reviewView, "play"]],
  ["ladder", [ladderView, "ladder"]],
  ["learn", [learnView, "learn"]],
  ["match", [matchView, "play"]],
  ["worksheet", [worksheetView, "play"]],
  ["helper", [helperView, "helper"]],
  ["explorer", [explorerView, "explorer"]],
  ["stats", [statsView, "stats"]],
]);

let visit = new AbortController();

export function startRouter() {
  addEventListener("hashchange", () => showRoute());
  playerEvents.addEventListener("follow", () => showRoute());
  playerEvents.addEventListener("switch", () => showRoute({ hasSwitched: true }));
  // A popover stays open when a link in it is followed.
  const more = byId("more");
  more.addEventListener("click", () => more.hidePopover());
  void showRoute();
}

/**
 * Where a player goes from another's game, review or match: to the link or the daily that started
 * the game, which gives them one of their own, or else to their own screen of that kind.
 */
function ownAddress() {
  const { name } = currentRoute();
  return history.state?.startedBy ?? `#/${name === "review" ? "stats" : name}`;
}

async function showRoute({ hasSwitched = false } = {}) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { name, argument } = currentRoute();
  if (isLoading()) {
    const first = await startFirstGame(!argument && (!name || name === "play"), signal);
    if (signal.aborted) return;
    if (first) {
      show(gameScreen(first.game, "play", first, signal));
      await first.started.catch((error) => signal.aborted || show(errorPage(error)));
      return void (await refreshPlayers().catch(() => {}));
    }
    const waiting = h("div", { class: "narrow" }, loadingLine("Loading Pegwise"));
    document.querySelector("main")?.replaceChildren(waiting);
  }
  // This comes before the view, so that none saves a game for a removed player. If the session
  // fails, the view says so.
  await refreshPlayers().catch(() => {});
  if (signal.aborted) return;

  const [view] = ROUTES.get(name) ?? [noSuchView];
  const content = await view(argument, signal).catch((error) => {
    if (signal.aborted) return null;
    const isNotTheirs = argument && (ownerIn(error) || isRequestError(error, "missing"));
    return hasSwitched && isNotTheirs ? void location.assign(ownAddress()) : errorPage(error);
  });
  if (!signal.aborted && content) show(content);
}

/** @param {HTMLElement} content */
function show(content) {
  // The view may have changed the address, as a first visit's board does.
  const [, tab] = ROUTES.get(currentRoute().name) ?? [];
  clearNotices();
  document.querySelector("main")?.replaceChildren(content);
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${tab}` ? "page" : null;
  }
  const heading = content.querySelector("h1");
  document.title = `${heading?.textContent} · Pegwise`;
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  scrollTo(0, 0);
  content.dispatchEvent(new Event("shown"));
}

async function noSuchView() {
  return errorPage(new RequestError("There is no such page. Check the link."));
}

/** @param {unknown} error */
function nextSteps(error) {
  const owner = ownerIn(error);
  if (owner) {
    return [
      button(owner.label, () => switchPlayer(owner.player), "primary"),
      linkButton(history.state?.startedBy ? "Play it yourself" : "Go to your own", ownAddress()),
    ];
  }
  // A browser does not fetch a failed module again until the page is reloaded.
  if (isRequestError(error, "gone")) return button("Try again", () => location.reload(), "primary");
  const retry = isRequestError(error, "stopped") && button("Try again", () => showRoute());
  return location.hash.startsWith("#/match/")
    ? [linkButton("All matches", "#/match", "primary"), retry]
    : [linkButton("Start a new game", "#/new", "primary"), retry];
}

/** @param {unknown} error */
const errorPage = (error) =>
  h(
    "div",
    { class: "card narrow" },
    h("h1", {}, ownerIn(error) ? "This is another player's" : "This cannot be opened"),
    h("p", {}, messageOf(error)),
    cluster(nextSteps(error)),
  );
