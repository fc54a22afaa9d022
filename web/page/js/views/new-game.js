// Chooses a mode and a board.

/** @import { Board, Difficulty, Menu, Mode, View } from "../types.js" */
/** @import { Icon } from "../ui/icons.js" */

import { recall, remember } from "../memory.js";
import { openShare } from "../play/share.js";
import { Refusal } from "../refusal.js";
import { ask, freshKey } from "../session.js";
import { BoardPicker } from "../ui/board-picker.js";
import { button, checkbox, cluster, codeInput, field, form } from "../ui/controls.js";
import { linkButton, muted, select, stack, submitButton, waiting } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { errorLine, guarded } from "../ui/messages.js";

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
 * @param {HTMLInputElement} secret
 * @returns {Record<string, Choice>}
 */
function modeChoices({ today, streak }, secret) {
  const date = h("input", { type: "date", value: today });
  const id = codeInput();
  const seed = codeInput({ inputmode: "numeric", placeholder: "Random" });
  const seedField = field("Seed, to repeat a game", seed);
  const difficulty = select([
    ["", "Any"],
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["hard", "Hard"],
  ]);
  const show = checkbox("Show the code", false, (on) => (secret.type = on ? "text" : "password"));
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
      fields: [field("Date", date)],
      mode: () => ({ kind: "daily", date: date.value || null }),
    },
    puzzle: {
      picture: "puzzle",
      name: "Puzzle",
      about: "A few clues, and just one answer.",
      fields: [field("Difficulty", difficulty), seedField],
      mode: () => ({
        kind: "puzzle",
        seed: seedIn(seed),
        difficulty: /** @type {Difficulty | ""} */ (difficulty.value) || null,
      }),
    },
    evasive: {
      picture: "ghost",
      name: "Evasive host",
      about: "It dodges, but it never lies.",
      mode: () => ({ kind: "evasive" }),
    },
    breaker: {
      picture: "chip",
      name: "The computer guesses",
      about: "Think of a code, and score its tries.",
      mode: () => ({ kind: "breaker" }),
    },
    secret: {
      picture: "key",
      name: "Set a code",
      about: "For a friend, here or by link.",
      fields: [field("Secret code", secret), show.element],
      mode: () => ({ kind: "secret", secret: secret.value }),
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

/** @type {View} */
export async function newGameView(_, signal) {
  const menu = await ask({ type: "menu" }, { signal });
  const secret = codeInput({ type: "password" });
  const modes = modeChoices(menu, secret);
  let chosen = recall("mode", "random");
  if (!Object.hasOwn(modes, chosen)) chosen = "random";

  /** @param {Board | null} board */
  const suggestSecret = (board) =>
    (secret.placeholder = `${board?.setup.pegs} of ${board?.setup.palette ?? "the letters"}`);
  const picker = new BoardPicker(menu.presets, { rows: true, onChange: suggestSecret });
  picker.show(menu.choice);
  suggestSecret(menu.choice);
  const classroom = checkbox("Open in the classroom view", recall("classroom", false), (on) =>
    remember("classroom", on),
  );
  const intro = h("div");
  const extras = stack();
  const status = stack();
  const error = errorLine();

  /** Asking again for the same thing opens the same game. @type {Map<string, string>} */
  const keys = new Map();

  async function deal() {
    const picked = chosen !== "id";
    const wanted = {
      setup: picked ? picker.setup : {},
      mode: modes[chosen].mode(),
      remember: picked,
    };
    const intent = JSON.stringify(wanted);
    if (!keys.has(intent)) keys.set(intent, freshKey());
    fill(status, waiting("Dealing…"));
    const dealing = ask({ type: "start", ...wanted, key: keys.get(intent) }, { signal });
    const game = await dealing.finally(() => fill(status));
    location.hash = `#/${classroom.input.checked ? "classroom" : "play"}/${game.key}`;
  }
  async function shareCode() {
    openShare((await ask({ type: "set_code", setup: picker.setup, secret: secret.value })).id);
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
  const tiles = Object.entries(modes).map(([value, { picture, name, about }]) =>
    h(
      "label",
      { class: "mode" },
      icon(picture),
      h("span", {}, h("b", {}, name), " ", h("span", { class: "muted" }, about)),
      h("input", {
        type: "radio",
        name: "mode",
        checked: value === chosen,
        onchange: () => choose(value),
      }),
    ),
  );

  const { unfinished } = menu;
  return stack(
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "New game"),
      unfinished && linkButton("Resume", `#/play/${unfinished.key}`),
    ),
    form(
      start,
      h(
        "div",
        { class: "columns" },
        h("fieldset", { class: "modes" }, h("legend", { class: "unseen" }, "Mode"), tiles),
        h(
          "section",
          { class: "card" },
          intro,
          picker.element,
          extras,
          classroom.element,
          error,
          cluster(submitButton("Start"), linkMaker, status),
          unfinished && muted("Your unfinished game stays in the history, under Stats."),
        ),
      ),
    ),
  );
}
