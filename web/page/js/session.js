// The page's only way to the session, which is the Rust code that knows the rules and saves the
// games. `ask` sends a request and returns the answer; protocol.d.ts describes both.
//
// The session has two possible hosts: `pegwise web`, reached through server.js, and the static
// site's workers, reached through site/host.js. index.html says which one applies. A room has no
// session, so its page answers the few requests that it needs through `answerWith`.

/** @import { Answers, Request, RequestOptions, Send } from "./types.js" */

import { readLocal, writeLocal } from "./local-storage.js";
import { DOWNLOAD_FAILED, RequestError } from "./request-error.js";
import { hasOwnProgress, withProgress } from "./ui/slow-request.js";

/** Whether `pegwise web` serves the page. If not, the session runs in a worker. */
export const isServed = document.documentElement.dataset.host === "server";

/** @type {Promise<{ send: Send }>} */
let host = (isServed ? import("./server.js") : import("./site/host.js")).catch(() => ({
  send: async () => DOWNLOAD_FAILED,
}));

/** @param {Send} send Gets every request from now on, instead of the host. */
export function answerWith(send) {
  host = Promise.resolve({ send });
}

const storedPlayer = () => String(readLocal("player", ""));
/** What localStorage held when last read. It differs from `player` if storage cannot be written. */
let lastStored = storedPlayer();
let player = lastStored;

/** The player whose games the page shows. The default player's name is empty. */
export const currentPlayer = () => player;

/** @param {string} name */
export function choosePlayer(name) {
  player = name;
  writeLocal("player", name);
  lastStored = storedPlayer();
}

/** Takes on the player that another tab has chosen, and returns whether there was one. */
export function catchUpOnPlayer() {
  if (storedPlayer() === lastStored) return false;
  player = lastStored = storedPlayer();
  return true;
}

/** The requests, and the `ask`s of a match, that succeed only if they are saved. */
const MOVES = ["start", "guess", "reply", "resign", "import", "add_player", "code", "proceed"];
const moves = new EventTarget();

/** Resolves when a request next changes the saved games. */
export const nextMove = () =>
  new Promise((resolve) => moves.addEventListener("move", resolve, { once: true }));

/**
 * Sends a request for the current player. Rejects with a `RequestError`, or with the signal's
 * reason if it is aborted.
 * @template {Request} R
 * @param {R} request
 * @param {RequestOptions} [options]
 * @returns {Promise<Answers[R["type"]]>}
 */
export async function ask(request, options = {}) {
  const { send } = await host;
  options.signal?.throwIfAborted();
  const sendWith = async (/** @type {RequestOptions} */ given) => {
    const answer = await send(request, options.player ?? player, given);
    given.signal?.throwIfAborted();
    return answer;
  };
  const answer = await (hasOwnProgress(request)
    ? sendWith(options)
    : withProgress(request, options.signal, sendWith));
  if ("error" in answer)
    throw new RequestError(answer.error, answer.kind, answer.offer, answer.owner);
  if (MOVES.includes("ask" in request ? request.ask : request.type))
    moves.dispatchEvent(new Event("move"));
  return /** @type {Answers[R["type"]]} */ (answer);
}

/**
 * A random key for a game that is about to start. Sending the same key twice starts only one game.
 */
export function newKey() {
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  return random.toString(16).padStart(16, "0");
}

/**
 * Returns a function that gives each distinct request a key of its own. A request that is repeated
 * after its answer was lost gets the same key, and so starts no second game.
 */
export function idempotencyKeys() {
  /** @type {Record<string, string>} */
  const keys = {};
  return (/** @type {object} */ wanted) => (keys[JSON.stringify(wanted)] ??= newKey());
}

/**
 * Returns a function that makes a new signal and aborts the previous one, so that newer work
 * cancels older work.
 * @param {AbortSignal} parent Aborts whichever signal is current.
 */
export function latestOnly(parent) {
  let last = new AbortController();
  parent.addEventListener("abort", () => last.abort());
  return () => {
    last.abort();
    last = new AbortController();
    return parent.aborted ? parent : last.signal;
  };
}
