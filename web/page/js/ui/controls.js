// Buttons, fields and cards.

/** @import { Difficulty } from "../types.js" */
/** @import { Attributes, Child } from "./dom.js" */
/** @import { Icon } from "./icons.js" */

import { freshId, h } from "./dom.js";
import { icon } from "./icons.js";

const CHOICES_AT_ONCE = 5;

/**
 * @param {Child} label
 * @param {() => unknown} action
 * @param {string} look Classes: `primary`, `quiet`, `small`.
 */
export function button(label, action, look = "") {
  return h("button", { type: "button", class: `button ${look}`, onclick: () => action() }, label);
}

/**
 * @param {Icon} picture
 * @param {string} name
 * @param {() => unknown} action
 */
export function iconButton(picture, name, action, look = "quiet") {
  const element = button(icon(picture), action, look);
  element.ariaLabel = element.title = name;
  return element;
}

/**
 * @param {Child} label
 * @param {string} href
 */
export const linkButton = (label, href, look = "") =>
  h("a", { class: `button ${look}`, href }, label);

export const newGameLink = () => linkButton([icon("plus"), "New game"], "#/new", "small quiet");

/** @param {string} label */
export const submitButton = (label, look = "primary") =>
  h("button", { class: `button ${look}` }, label);

/**
 * The session judges what is typed, so the browser's own checks are off.
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function form(action, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  return h("form", { class: "stack", novalidate: true, onsubmit }, ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id ||= freshId();
  return h(
    "div",
    { class: "field" },
    h("label", { class: "label", for: control.id }, label),
    control,
  );
}

/** Keeps a phone's keyboard from "correcting" a code. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "characters", spellcheck: "false" };

/** @param {Attributes} attributes */
export const codeInput = (attributes = {}) =>
  h("input", { class: "code", ...VERBATIM, ...attributes });

/**
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 */
export function select(options, chosen) {
  const choices = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", {}, choices);
}

/** @param {string} any What no choice is called. */
export function difficultyField(any) {
  const list = select([
    ["", any],
    ["easy", "Easy"],
    ["medium", "Medium"],
    ["hard", "Hard"],
  ]);
  const chosen = () => /** @type {Difficulty | ""} */ (list.value) || null;
  return { element: field("Difficulty", list), chosen };
}

/** A number field's value, as one that a request can carry. @param {HTMLInputElement} input */
export const countIn = (input) => Math.min(Math.max(Math.trunc(Number(input.value)), 0), 1e9);

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} [onChange]
 */
export function checkbox(label, checked, onChange) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => onChange?.(input.checked));
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * One of a `group` of large radio buttons.
 * @param {string} group
 * @param {{ picture: Icon, name: string, about: string }} face
 * @param {boolean} checked
 * @param {() => unknown} onchange
 */
export function radioTile(group, { picture, name, about }, checked, onchange) {
  return h(
    "label",
    { class: "mode" },
    icon(picture),
    h("span", {}, h("b", {}, name), " ", h("span", { class: "muted" }, about)),
    h("input", { type: "radio", name: group, checked, onchange }),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), ...children);

/** @param {Child[]} children */
export const cluster = (...children) => h("div", { class: "cluster" }, ...children);

/** @param {Child[]} children */
export const spread = (...children) => h("div", { class: "cluster spread" }, ...children);

/** @param {Child[]} children */
export const stack = (...children) => h("div", { class: "stack" }, ...children);

/** A stack whose parts stand close. @param {Child[]} children */
export const tight = (...children) => h("div", { class: "stack tight" }, ...children);

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const section = (title, ...children) => tight(h("h3", {}, title), ...children);

/** @param {string[]} lines */
export const paragraphs = (lines) => lines.map((line) => h("p", {}, line));

/** @param {Child[]} children */
export const muted = (...children) => h("p", { class: "muted" }, ...children);

/**
 * @param {string} summary
 * @param {Child[]} children
 */
export const details = (summary, ...children) =>
  h("details", {}, h("summary", {}, summary), stack(...children));

/**
 * Sentences to pick one of. The first few show at once, and the rest on request.
 * @param {[text: string, action: () => unknown][]} options
 */
export function choices(options) {
  const buttons = options.map(([text, action]) => button(text, action, "choice"));
  const rest = buttons.splice(CHOICES_AT_ONCE);
  const more = rest.length > 0 && details(`${rest.length} more`, tight(rest));
  return tight(buttons, more);
}

/** Stands where an answer will. It stays unseen if the answer is quick. @param {string} text */
export const waiting = (text) => h("p", { class: "muted waiting", role: "status" }, text);

/**
 * What may be wider than the screen, where the keyboard can scroll it.
 * @param {string} label
 * @param {Child} content
 */
export function scroller(label, content) {
  return h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, content);
}

/** Moves focus to the first heading in `element`. @param {Element} element */
export function focusHeading(element) {
  const heading = element.querySelector("h2");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus();
}
