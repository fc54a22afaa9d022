// Board options.

/** @import { Setup } from "./types.js" */

/**
 * A setup with the options that an offer changes.
 * @param {Setup} setup
 * @param {Setup} change
 * @returns {Setup}
 */
export function changed(setup, change) {
  const given = Object.entries(change).filter(([, value]) => value !== null);
  // A count of colors and a palette are two ways to say one thing.
  const recolored = change.colors || change.palette ? { colors: null, palette: null } : {};
  return { ...setup, ...recolored, ...Object.fromEntries(given) };
}
