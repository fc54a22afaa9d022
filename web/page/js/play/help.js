// What the coach's help costs.

/** @import { Answers, Caution, Request } from "../types.js" */
/** @import { Table } from "./table.js" */

import { confirmed } from "../ui/dialog.js";

/**
 * Asks for help. If that would cost a streak, the player decides.
 * @template {Extract<Request, { type: "next_hint" | "notebook" }>} R
 * @param {Table} table
 * @param {R} request
 * @param {AbortSignal} signal
 * @returns {Promise<Exclude<Answers[R["type"]], Caution> | null>} Null if they do without.
 */
export async function help(table, request, signal) {
  const answer = await table.ask(request, { signal });
  if (answer.type !== "caution") return /** @type {Exclude<typeof answer, Caution>} */ (answer);
  const question = { title: "Take the help?", text: answer.text, yes: "Take it", no: "Do without" };
  return (await confirmed(question)) ? help(table, { ...request, warn: false }, signal) : null;
}
