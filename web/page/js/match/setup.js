// Chooses the players, the rounds and the board of a match, or one to go on with.

/** @import { Answers, Match } from "../types.js" */
/** @import { Icon } from "../ui/icons.js" */

import { recall, remember } from "../memory.js";
import { ask, currentPlayer, keysByIntent } from "../session.js";
import { BoardPicker } from "../ui/board-picker.js";
import { card, field, form, iconButton, radioTile } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { linkButton, select, stack, submitButton } from "../ui/controls.js";
import { fill, freshId, h, times, unseen } from "../ui/dom.js";
import { errorLine, guarded } from "../ui/messages.js";
import { askMatch } from "./bout.js";
import { linkForm } from "./cards.js";

const MOST_ROUNDS_OFFERED = 10;

/** @type {[value: string, Icon, name: string, about: string][]} */
const OPPONENTS = [
  ["here", "two", "Someone here", "Pass this device back and forth."],
  ["computer", "chip", "The computer", "At one of three strengths."],
  ["away", "link", "A friend by link", "Take turns from anywhere."],
];

/** @param {Match} match */
const enter = ({ key }) => void (location.hash = `#/match/${key}`);

/** @param {AbortSignal} signal */
async function newMatchForm(signal) {
  const [menu, { players }] = await Promise.all([
    ask({ type: "menu" }, { signal }),
    ask({ type: "players" }, { signal }),
  ]);
  const last = recall("match", { opponent: "here", rounds: "1", strength: "medium" });
  const known = players.slice(1).map(({ name }) => h("option", { value: name }));
  const names = h("datalist", { id: freshId() }, known);
  const [first, second] = [currentPlayer(), ""].map((value, side) =>
    h("input", { value, list: names.id, autocomplete: "off", placeholder: `Player ${side + 1}` }),
  );
  const counts = times(MOST_ROUNDS_OFFERED, (index) => `${index + 1}`);
  const rounds = select(
    counts.map((count) => [count, count]),
    last.rounds,
  );
  const strength = select(
    [
      ["easy", "Easy"],
      ["medium", "Medium"],
      ["best", "Best"],
    ],
    last.strength,
  );
  const [secondField, strengthField] = [field("Their name", second), field("Strength", strength)];
  const picker = new BoardPicker(menu.presets, { rows: true });
  picker.show(menu.choice);

  let { opponent } = last;
  const choose = (/** @type {string} */ value) => {
    opponent = value;
    secondField.hidden = opponent === "computer";
    strengthField.hidden = opponent !== "computer";
  };
  choose(opponent);
  const tiles = OPPONENTS.map(([value, picture, name, about]) =>
    radioTile("opponent", { picture, name, about }, value === opponent, () => choose(value)),
  );

  const keyFor = keysByIntent();
  const error = errorLine();
  const start = guarded(error, async () => {
    remember("match", { opponent, rounds: rounds.value, strength: strength.value });
    const wanted = {
      setup: picker.setup,
      names: /** @type {[string, string]} */ ([
        first.value,
        opponent === "computer" ? opponent : second.value,
      ]),
      rounds: Number(rounds.value),
      strength: /** @type {"easy" | "medium" | "best"} */ (strength.value),
      apart: opponent === "away",
    };
    enter(await askMatch({ ask: "start", ...wanted, key: keyFor(wanted) }, signal));
  });
  return form(
    start,
    h(
      "div",
      { class: "columns" },
      h("fieldset", { class: "modes" }, h("legend", { class: "unseen" }, "Opponent"), tiles),
      h(
        "section",
        { class: "card" },
        h("div", { class: "sides" }, field("Your name", first), secondField, strengthField, names),
        field("Rounds, in which each makes a code", rounds),
        picker.element,
        error,
        h("div", { class: "cluster start" }, submitButton("Start")),
      ),
    ),
  );
}

/** @param {AbortSignal} signal */
async function unfinishedCard(signal) {
  const list = h("ol", { class: "legs" });
  const error = errorLine();
  const element = card("Unfinished", list, error);
  const forget = guarded(error, async (/** @type {string} */ key, /** @type {string} */ text) => {
    if (await confirmed({ title: "Delete this match?", text, yes: "Delete", no: "Keep it" }))
      show(await ask({ type: "match", ask: "forget", key }, { signal }));
  });
  /** @param {Answers["match"]} answer */
  function show(answer) {
    const matches = answer.type === "matches" ? answer.matches : [];
    element.hidden = matches.length === 0;
    const items = matches.map(({ key, text }) =>
      h(
        "li",
        {},
        h("p", {}, text),
        linkButton(["Continue", unseen(`: ${text}`)], `#/match/${key}`, "small"),
        iconButton("close", `Delete: ${text}`, () => forget(key, text)),
      ),
    );
    fill(list, items);
  }
  show(await ask({ type: "match", ask: "list" }, { signal }));
  return element;
}

/**
 * @param {(match: Match) => void} open Shows the match of a link, with what was said about it.
 * @param {AbortSignal} signal
 */
export async function matchSetup(open, signal) {
  return stack(
    h("div", { class: "heading" }, h("h1", {}, "Match")),
    await unfinishedCard(signal),
    await newMatchForm(signal),
    card("Were you sent a link?", linkForm(open, signal)),
  );
}
