// One game in play, as every part of its view shares it.

/** @import { Answers, Game, Lights, Options, Request } from "../types.js" */

import { recall } from "../memory.js";
import { isRefusal } from "../refusal.js";
import { ask } from "../session.js";
import { confirmed } from "../ui/dialog.js";
import { onReturn } from "../ui/dom.js";
import { announce } from "../ui/messages.js";

/**
 * @typedef {object} Surface Where the moves are made: the board, or the classroom's form.
 * @property {HTMLElement} element
 * @property {(code: string) => void} [load] Fills in a guess, and does not play it.
 * @property {(lights?: Lights) => void} [light]
 * @property {() => void} [showLit] Scrolls to the rows that are lit.
 * @property {HTMLElement} [advice] Where a hint goes on a small screen.
 * @property {HTMLElement} [tools] Where its button goes.
 * @property {HTMLElement} [error] Where its failure shows.
 * @property {() => void} [reveal] Scrolls to the row in play.
 */

export class Table {
  /** @type {((game: Game) => void)[]} */
  #watchers = [];

  /**
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    // The terminal game, or another tab, may have moved in the meantime.
    onReturn(() => this.refresh(), signal);
  }

  get over() {
    return this.game.awaiting === "nothing";
  }

  /** Calls `watcher` now, and whenever the game changes. @param {(game: Game) => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.game);
  }

  /**
   * Asks about this game. If the session finds it in another state, the page catches up.
   * @template {Request} R
   * @param {R} request
   * @param {Options} [options]
   * @returns {Promise<Answers[R["type"]]>}
   */
  async ask(request, options) {
    try {
      return await ask(request, options);
    } catch (error) {
      if (isRefusal(error, "state")) await this.refresh();
      throw error;
    }
  }

  /**
   * Sends a request that may get the game back, and shows that game.
   * @template {Extract<Request, { type: "open" | "guess" | "reply" | "resign" | "pencil" }>} R
   * @param {R} request
   * @returns {Promise<Answers[R["type"]]>}
   */
  async move(request) {
    const before = this.game;
    const answer = await this.ask(request, { signal: this.signal });
    // Of two answers that have crossed, either may be the older.
    if (this.game !== before) await this.refresh();
    else if (answer.type === "game") this.#show(answer);
    return answer;
  }

  /** @param {Game} game */
  #show(game) {
    if (JSON.stringify(game) === JSON.stringify(this.game)) return;
    this.game = game;
    for (const watcher of this.#watchers) watcher(game);
  }

  async refresh() {
    await this.move({ type: "open", game: this.game.key });
  }

  /**
   * Plays a guess, unless the player heeds a warning about it.
   * @param {string} guess
   * @returns {Promise<boolean>} Whether it was played.
   */
  async guess(guess, warn = recall("warn", false), turn = this.game.rows.length + 1) {
    const answer = await this.move({ type: "guess", game: this.game.key, guess, warn, turn });
    if (answer.type === "game") return true;
    await this.refresh();
    const question = {
      title: "Play it anyway?",
      text: answer.text,
      yes: "Play it",
      no: "Change it",
    };
    return (await confirmed(question)) && this.guess(guess, false, turn);
  }

  async resign() {
    if (!(await givesUp("The game ends, and counts as a loss."))) return;
    await this.move({ type: "resign", game: this.game.key });
    announce(spokenEnding(this.game));
  }
}

/** @param {string} text What it would mean. */
export const givesUp = (text) =>
  confirmed({ title: "Give up?", text, yes: "Give up", no: "Keep playing" });

/** A puzzle's clues and then the guesses: the rows as the coach numbers them. @param {Game} game */
export const allRows = (game) => [...game.clues, ...game.rows];

/** @param {Game} game */
export const guessesLeft = (game) => game.board.setup.guesses - game.rows.length;

/** The secret that was not found, in words, and what else there is to say. @param {Game} game */
export const lastWords = ({ missed, remarks }) => (missed ? [missed, ...remarks] : remarks);

/** @param {Game} game */
export const spokenEnding = (game) => [game.headline, ...lastWords(game)].join(" ");
