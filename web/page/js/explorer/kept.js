// Keeps the last strategy over a reload. It may be too large for localStorage.

/** @import { Strategy } from "../types.js" */

import { openDatabase, result } from "../database.js";

/** @param {IDBTransactionMode} mode */
async function store(mode) {
  const database = await openDatabase("pegwise explorer", (fresh) =>
    fresh.createObjectStore("last"),
  );
  const transaction = database.transaction("last", mode);
  database.close();
  return transaction.objectStore("last");
}

/** Without storage, it only has to be computed again. @param {Strategy} strategy */
export function keepStrategy(strategy) {
  store("readwrite")
    .then((last) => result(last.put(strategy, "strategy")))
    .catch(() => {});
}

/** @returns {Promise<Strategy | undefined>} */
export function keptStrategy() {
  return (
    store("readonly")
      .then((last) => result(last.get("strategy")))
      // One that does not name its limits could pass for more than it is.
      .then((kept) => (kept?.limits ? kept : undefined))
      .catch(() => {})
  );
}
