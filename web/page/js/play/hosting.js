// The board on which the computer guesses, and the player replies.

/** @import { Game, Proposal, Setup } from "../types.js" */
/** @import { Surface, Table } from "./table.js" */

import { Frame } from "../board/frame.js";
import { pegs } from "../board/pegs.js";
import { ReplyPicker } from "../board/reply-picker.js";
import { Refusal } from "../refusal.js";
import { ask, keysByIntent, latestOnly } from "../session.js";
import { changed } from "../setup.js";
import { button, card, choices, codeInput, details, field } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { form, iconButton, paragraphs, stack, submitButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { tight, waiting } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { announce, errorLine, guarded, report } from "../ui/messages.js";
import { dock } from "./stage.js";
import { guessesLeft, spokenEnding } from "./table.js";

/** @typedef {{ turn: number, guess: string, reply: string }} Move */

/**
 * @param {Table} table
 * @param {Game} seen The game as the player saw it when they chose the reply.
 * @param {Move} move
 */
async function sendReply(table, { key, revision }, { turn, guess, reply }) {
  await table.move({ type: "reply", game: key, revision, turn, guess, reply });
  if (table.over) announce(spokenEnding(table.game));
}

/**
 * Takes up an offer of other rules. A game keeps its rules, so this starts another.
 * @param {Table} table
 * @param {HTMLElement} error
 * @param {() => Move} refused The reply that the offer is about.
 */
function changeRules(table, error, refused) {
  const keyFor = keysByIntent();
  return guarded(error, async (/** @type {Setup} */ change) => {
    const { key: old, board, rows } = table.game;
    const text = "Your earlier replies would mean something else. This game stays in the history.";
    const question = { title: "Start over?", text, yes: "Start over", no: "Keep playing" };
    if (rows.length > 0 && !(await confirmed(question))) return;
    const setup = changed(board.setup, change);
    const key = keyFor(setup);
    await ask({ type: "start", setup, mode: { kind: "breaker" }, remember: false, key });
    if (rows.length === 0) {
      await ask({ type: "reply", game: key, ...refused() });
      await ask({ type: "discard", game: old });
    }
    location.replace(`#/play/${key}`);
  });
}

/**
 * What the computer says, and a button for each reply that would mend a mistake.
 * @param {Table} table
 * @param {Game} seen
 * @param {Proposal} proposal
 */
function speechOf(table, seen, { sentences, repairs }) {
  const mend = choices(
    repairs.map((repair) => [repair.text, () => sendReply(table, seen, repair)]),
  );
  return [...paragraphs(sentences), mend];
}

/**
 * @param {Table} table
 * @param {number} index
 */
function editReply(table, index) {
  let seen = table.game;
  const { board, rows } = seen;
  const guess = rows[index].guess.text;
  const picker = new ReplyPicker(board);
  picker.show(rows[index]);
  picker.showGuess(guess);
  const error = errorLine();
  const move = () => ({ turn: index + 1, guess, reply: picker.text });
  async function save() {
    // After a refusal the player knows that the game has moved on.
    await sendReply(table, seen, move()).finally(() => (seen = table.game));
    dialog.close();
  }
  const fields = form(
    guarded(error, save, changeRules(table, error, move)),
    pegs(board, guess, "small"),
    picker.element,
    error,
    submitButton("Change the reply"),
  );
  const dialog = openDialog(`Guess ${index + 1}`, fields);
}

/** Lets the player find a mistake by giving the code away. @param {Table} table */
function codeCheck(table) {
  const secret = codeInput();
  const error = errorLine();
  const found = h("div", { class: "stack tight", role: "status" });
  const check = guarded(error, async () => {
    const seen = table.game;
    const checked = await table.ask({ type: "check", game: seen.key, secret: secret.value });
    fill(found, speechOf(table, seen, checked));
  });
  table.watch(() => fill(found));
  const fields = form(check, field("Your code", secret), error, submitButton("Check", ""));
  return details("Check my replies", fields, found);
}

/**
 * @param {Table} table
 * @returns {Surface & { panel: HTMLElement }}
 */
export function hostingBoard(table) {
  const { key, board } = table.game;
  const frame = new Frame(board);
  const picker = new ReplyPicker(board);
  const error = errorLine();
  const speech = tight();
  const nextSearch = latestOnly(table.signal);
  let guess = "";
  /** Whether Reply was pressed before the guess came. */
  let early = false;

  const move = () => ({ turn: table.game.rows.length + 1, guess, reply: picker.text });
  async function send() {
    early = !guess;
    if (early) throw new Refusal("I am still thinking. Reply once my guess is on the board.");
    if (picker.isBlank) throw new Refusal("Choose your reply to this guess.");
    await sendReply(table, table.game, move());
  }
  picker.element.addEventListener("change", () => (error.textContent = ""));
  const replyForm = form(
    guarded(error, send, changeRules(table, error, move)),
    picker.element,
    submitButton("Reply"),
  );
  const trouble = stack();
  frame.showLegend();
  fill(frame.tray, error, replyForm, trouble);
  frame.keepFocusClearOfTray(table.signal);

  function think() {
    const turn = table.game.rows.length + 1;
    const signal = nextSearch();
    guess = "";
    // With a reply left standing, a second press would give it to a guess not yet seen.
    picker.clear();
    fill(speech, waiting("Thinking…"));
    const thinking = h("span", { class: "pegs" }, waiting("Thinking…"));
    frame.showActive(turn, table.game.awaiting === "reply" ? thinking : null);
    propose(turn, signal).catch((failure) => {
      if (signal.aborted) return;
      const retry = button("Try again", () => {
        error.textContent = "";
        think();
      });
      fill(speech);
      fill(trouble, retry);
      replyForm.hidden = true;
      frame.showActive(turn, null);
      report(failure, error);
      if (document.activeElement === document.body) retry.focus();
    });
  }

  /**
   * @param {number} turn
   * @param {AbortSignal} signal
   */
  async function propose(turn, signal) {
    const seen = table.game;
    const proposal = await table.ask({ type: "propose", game: key }, { signal });
    const hadFocus =
      frame.tray.contains(document.activeElement) || document.activeElement === document.body;
    guess = proposal.guess?.text ?? "";
    if (early) error.textContent = "";
    early = false;
    picker.showGuess(guess);
    const said = speechOf(table, seen, proposal);
    fill(speech, guess && [turn === 1 && h("p", { class: "opening" }, seen.goal), ...said]);
    fill(trouble, !guess && tight(said));
    replyForm.hidden = !guess;
    frame.showActive(turn, guess ? pegs(board, guess) : null);
    if (!guess) frame.showAhead(0, 0);
    announce(
      [proposal.guess && `My guess ${turn}: ${proposal.guess.words}.`, ...proposal.sentences].join(
        " ",
      ),
    );
    if (guess) {
      if (hadFocus) picker.focus();
      return frame.reveal();
    }
    // The rows and what is wrong with them come before the repairs, which may fill a screen.
    if (hadFocus) trouble.querySelector("button")?.focus({ preventScroll: true });
    trouble.querySelector("p")?.scrollIntoView({ block: "nearest" });
  }

  table.watch((game) => {
    const turn = game.rows.length + 1;
    const inPlay = game.awaiting === "reply" ? 1 : 0;
    const edit = (/** @type {number} */ index) =>
      iconButton("pencil", `Change the reply to guess ${index + 1}`, () => editReply(table, index));
    frame.showShield(game.secret?.text);
    frame.showRows(game.rows, () => "Guess", edit);
    frame.showAhead(turn + inPlay, table.over ? 0 : guessesLeft(game) - inPlay);
    frame.tray.hidden = table.over;
    if (table.over) {
      nextSearch();
      fill(speech);
      frame.showActive(turn, null);
    } else think();
  });

  frame.element.dataset.tools = "";
  const panel = card("The computer", dock(speech, frame.advice, table.signal), codeCheck(table));
  return { element: frame.element, panel };
}
