// Shows a progress bar above the page while a request keeps the player waiting, with a Stop button
// if it is a search.

/** @import { Request, RequestOptions } from "../types.js" */

import { RequestError } from "../request-error.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { isLoading } from "./loading.js";

/** Most requests are done by then, and need no bar. */
const PATIENCE_MS = 1000;
/** The requests that protocol.d.ts calls slow. Any other would take effect even if it was stopped. */
const SEARCHES = [
  ...["start", "again", "guess", "propose", "match", "learn", "ladder", "worksheet"],
  ...["hint", "next_hint", "notebook", "solution", "review", "study", "solve", "explain"],
];

/**
 * Whether the view that sends this request shows its progress, and has a button to stop it.
 * @param {Request} request
 */
export const hasOwnProgress = (request) =>
  request.type === "strategy" || (request.type === "stats" && request.rate > 0);

/**
 * Runs `work` with the options that feed the bar. Stopping it makes it reject with a
 * `RequestError`, which a view shows like any other.
 * @template T
 * @param {Request} request
 * @param {AbortSignal | undefined} signal
 * @param {(options: RequestOptions) => Promise<T>} work
 */
export async function withProgress(request, signal, work) {
  const own = new AbortController();
  const abort = () => own.abort(signal?.reason);
  signal?.addEventListener("abort", abort);
  const stop = () => own.abort(new RequestError("You stopped it before it was done.", "stopped"));
  const bar = h("progress");
  const line = h(
    "div",
    { class: "card slow-request", role: "status" },
    h("label", { class: "loading" }, "Still working", bar),
    SEARCHES.includes(request.type) && button("Stop", stop, "small"),
  );
  // While the session downloads, that has a bar of its own.
  const show = () => line.isConnected || isLoading() || document.body.append(line);
  const timer = setInterval(show, PATIENCE_MS);
  try {
    return await work({ signal: own.signal, onProgress: ({ fraction }) => (bar.value = fraction) });
  } finally {
    clearInterval(timer);
    line.remove();
    signal?.removeEventListener("abort", abort);
  }
}
