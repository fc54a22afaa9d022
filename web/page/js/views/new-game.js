// Chooses a mode and a board.

/** @import { Board, Menu, Mode, View } from "../types.js" */
/** @import { Icon } from "../ui/icons.js" */

import { secretField } from "../board/secret-field.js";
import { recall, remember } from "../memory.js";
import { openShare } from "../play/share.js";
import { Refusal } from "../refusal.js";
import { ask, keysByIntent } from "../session.js";
import { BoardPicker } from "../ui/board-picker.js";
import { button, checkbox, codeInput, difficultyField, field, form } from "../ui/controls.js";
import { linkButton, muted, radioTile, spread, stack, submitButton } from "../ui/controls.js";
import { tight, waiting } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { errorLine, guarded } from "../ui/messages.js";
import { playerPicker } from "../ui/players.js";

/**
 * @typedef {object} Choice
 * @property {Icon} picture
 * @property {string} name
 * @property {string} about
 * @property {HTMLElement[]} [fields]
 * @property {() => Mode} mode
 */

/** @param {HTMLInputElement} input */
function seedIn({ value }) {
  if (!value.trim()) return null;
  if (/^\d+$/.test(value.trim()) && Number.isSafeInteger(Number(value))) return Number(value);
  throw new Refusal(
    "A seed is a whole number of up to 15 digits. Leave it empty for a random game.",
  );
}

/**
 * @param {Menu} menu
 * @param {ReturnType<typeof secretField>} secret
 * @param {HTMLElement} whose Says whose daily it is.
 * @returns {Record<string, Choice>}
 */
function modeChoices({ today, streak }, secret, whose) {
  const date = h("input", { type: "date", value: today });
  const id = codeInput();
  const seed = codeInput({ inputmode: "numeric", placeholder: "Random" });
  const seedField = field("Seed, to repeat a game", seed);
  const difficulty = difficultyField("Any");
  return {
    random: {
      picture: "dice",
      name: "Random secret",
      about: "The classic game.",
      fields: [seedField],
      mode() {
        const chosen = seedIn(seed);
        return chosen === null ? { kind: "random" } : { kind: "seed", seed: chosen };
      },
    },
    daily: {
      picture: "calendar",
      name: "Daily",
      about:
        streak > 0 ? `Your streak: ${plural(streak, "day")}.` : "One secret a day, for everyone.",
      fields: [whose, field("Date", date)],
      mode: () => ({ kind: "daily", date: date.value || null }),
    },
    puzzle: {
      picture: "puzzle",
      name: "Puzzle",
      about: "A few clues, and just one answer.",
      fields: [difficulty.element, seedField],
      mode: () => ({ kind: "puzzle", seed: seedIn(seed), difficulty: difficulty.chosen() }),
    },
    evasive: {
      picture: "ghost",
      name: "Evasive host",
      about: "It dodges, but it never lies.",
      mode: () => ({ kind: "evasive" }),
    },
    breaker: {
      picture: "chip",
      name: "Computer guesses",
      about: "Think of a code, and score its tries.",
      mode: () => ({ kind: "breaker" }),
    },
    secret: {
      picture: "key",
      name: "Set a code",
      about: "For a friend, here or by link.",
      fields: [secret.element],
      mode: () => ({ kind: "secret", secret: secret.input.value }),
    },
    id: {
      picture: "link",
      name: "Shared game",
      about: "Play from a link or a game ID.",
      fields: [field("Game ID or link", id)],
      mode: () => ({ kind: "id", id: id.value, afresh: false }),
    },
  };
}

/** The ways to play that have a screen of their own. */
const elsewhere = () =>
  spread(
    linkButton([icon("two"), "Match for two"], "#/match", "small quiet"),
    linkButton([icon("print"), "Worksheets"], "#/worksheet", "small quiet"),
  );

/** @type {View} */
export async function newGameView(_, signal) {
  const menu = await ask({ type: "menu" }, { signal });
  const secret = secretField();
  const whose = muted();
  const modes = modeChoices(menu, secret, whose);
  let chosen = recall("mode", "random");
  if (!Object.hasOwn(modes, chosen)) chosen = "random";

  /** @param {Board | null} board */
  const follow = (board) => {
    if (!board) return;
    secret.show(board);
    whose.textContent = `Each board has a daily of its own. This is the ${board.name} daily.`;
  };
  const picker = new BoardPicker(menu.presets, { rows: true, onChange: follow });
  picker.show(menu.choice);
  follow(menu.choice);
  const classroom = checkbox("Open in the classroom view", recall("classroom", false), (on) =>
    remember("classroom", on),
  );
  const intro = h("div");
  const extras = stack();
  const status = stack();
  const error = errorLine();

  const keyFor = keysByIntent();

  async function deal() {
    const picked = chosen !== "id";
    const wanted = {
      setup: picked ? picker.setup : {},
      mode: modes[chosen].mode(),
      remember: picked,
    };
    fill(status, waiting("Dealing…"));
    const dealing = ask({ type: "start", ...wanted, key: keyFor(wanted) }, { signal });
    const game = await dealing.finally(() => fill(status));
    location.hash = `#/${classroom.input.checked ? "classroom" : "play"}/${game.key}`;
  }
  async function shareCode() {
    openShare(
      (await ask({ type: "set_code", setup: picker.setup, secret: secret.input.value })).id,
    );
  }
  const start = guarded(error, deal);
  const makeLink = guarded(error, shareCode);
  const linkMaker = button([icon("link"), "Make a link"], makeLink);

  const choose = (/** @type {string} */ name) => {
    remember("mode", (chosen = name));
    fill(intro, h("h2", {}, modes[name].name), muted(modes[name].about));
    fill(extras, modes[name].fields);
    picker.element.hidden = name === "id";
    linkMaker.hidden = name !== "secret";
    error.textContent = "";
  };
  choose(chosen);
  const tiles = Object.entries(modes).map(([value, mode]) =>
    radioTile("mode", mode, value === chosen, () => choose(value)),
  );

  const { unfinished } = menu;
  return stack(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "New game"),
      unfinished && linkButton("Continue", `#/play/${unfinished.key}`),
    ),
    await playerPicker({ onlyIfSeveral: true }),
    form(
      start,
      h(
        "div",
        { class: "columns" },
        tight(
          h("fieldset", { class: "modes" }, h("legend", { class: "unseen" }, "Mode"), tiles),
          elsewhere(),
        ),
        h(
          "section",
          { class: "card" },
          intro,
          picker.element,
          extras,
          classroom.element,
          error,
          h("div", { class: "cluster start" }, submitButton("Start"), linkMaker, status),
          unfinished && muted("Your unfinished game stays in the history, under Stats."),
        ),
      ),
    ),
  );
}
