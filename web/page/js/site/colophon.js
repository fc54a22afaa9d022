// Asks the browser to keep the site's files and the player's games, and says under every view
// what it has agreed to. Without HTTPS it can be asked for neither.

import { h } from "../ui/dom.js";

const COPY = "To keep a copy, use Export JSON under Stats.";
const LASTING = `This browser has agreed to keep your games. ${COPY}`;
const FLEETING = `Only this browser has your games, and it may delete them, even after a week away. ${COPY}`;

const offline = h("p", { role: "status" });
const games = h("p", {}, FLEETING);
let hasAsked = false;

export async function showColophon() {
  document.body.append(h("footer", { class: "colophon muted" }, offline, games));
  // What fails here is tried again on the next visit.
  await Promise.allSettled([showPersistence(), prepareOffline()]);
}

/** Once a visit, since Firefox puts the question to the player. */
export function askToKeepGames() {
  if (!hasAsked) navigator.storage?.persist().then(showPersistence, () => {});
  hasAsked = true;
}

async function showPersistence() {
  games.textContent = (await navigator.storage.persisted()) ? LASTING : FLEETING;
}

async function prepareOffline() {
  const { scope } = await navigator.serviceWorker.register("offline.js");
  // The address without its last slash is beyond the worker's reach. But a host redirects it
  // for good, and Chromium, once it has seen that, follows it offline too.
  await Promise.allSettled([navigator.serviceWorker.ready, fetch(scope.slice(0, -1))]);
  offline.textContent = "Ready to play offline.";
}
