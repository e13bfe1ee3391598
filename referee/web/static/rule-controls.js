// Each kind of control in the rules form. `read` gives its option's value after an input was used, and `show` draws a
// value. A control with `when` is shown only under such options.

import { el, say, words } from "./common.js";
import { applies, isTable } from "./rule-choice.js";

const LONGEST_SEEN_WHOLE = 29;
const keyed = (place) => [...place.querySelectorAll("[data-key]")];
const wordsOf = (input) => input.parentElement.textContent.trim();
const numbers = (text) => text.replaceAll("−", "-").split(/[\s,/]+/).filter(Boolean).map((n) => (isNaN(n) ? n : +n));
const toggled = (list, { checked, dataset: { key } }) => (checked ? [...list, key] : list.filter((item) => item !== key));
const withKey = (table, key, value) => Object.fromEntries(Object.entries({ ...table, [key]: value }).filter((entry) => entry[1] !== null));
const figure = (input) => (input.value ? +input.value : JSON.parse(input.dataset.empty ?? "null"));

/** Lets a button be heard as an input is. */
export const used = ({ target }) => ["input", "change"].forEach((type) => target.dispatchEvent(new Event(type, { bubbles: true })));

function write(input, text) {
  if (input !== document.activeElement) input.value = text ?? "";
}

const select = {
  read: (input) => JSON.parse(input.value),
  show(control, value) {
    const [input, inFull] = control.querySelectorAll("select, .hint");
    input.value = JSON.stringify(value);
    const { text } = input.selectedOptions[0];
    Object.assign(inFull, { textContent: text, hidden: text.length <= LONGEST_SEEN_WHOLE });
  },
};

const number = {
  when: (option, options) => option !== "frozen_payment" || options.scoring === "rules",
  read: figure,
  show: (control, value) => write(control.querySelector("input"), value),
};

// Where nothing is paid, freezing still takes a player out of the hand.
const freezing = {
  when: (option, options) => !number.when(option, options),
  read: (input, value, base) => (input.checked ? (base ?? 0) : null),
  show: (control, value) => (keyed(control)[0].checked = value !== null),
};

const checks = {
  read: (input, value) => toggled(value, input),
  show: (control, value) => keyed(control).forEach((input) => (input.checked = value.includes(input.dataset.key))),
};

const table = {
  read: (input, value) => withKey(value, input.dataset.key, figure(input)),
  show: (control, value) => keyed(control).forEach((input) => write(input, value[input.dataset.key])),
};

const lists = {
  read: (input, value) => withKey(value, input.dataset.key, input.value.trim() ? numbers(input.value) : null),
  show: (control, value) => keyed(control).forEach((input) => write(input, value[input.dataset.key]?.join(" "))),
};

const payment = {
  read(input, value, base, options) {
    if (input.type !== "checkbox") return input.dataset.key ? table.read(input, value) : figure(input);
    if (input.checked) return Object.fromEntries(options.instant_wins.map((kind) => [kind, value ?? 0]));
    return isTable(base) ? Math.max(0, ...Object.values(value)) : base;
  },
  show(control, value, options) {
    const [forAll, byKind, ...kinds] = control.querySelectorAll("input");
    byKind.checked = forAll.parentElement.hidden = isTable(value);
    control.querySelector("fieldset").hidden = !isTable(value);
    write(forAll, isTable(value) ? null : value);
    for (const input of kinds) {
      input.parentElement.hidden = !options.instant_wins.includes(input.dataset.key);
      write(input, value?.[input.dataset.key] ?? 0);
    }
  },
};

const bombs = {
  read(input, value, base) {
    const [{ bomb }, { key }] = [input.closest("[data-bomb]").dataset, input.dataset];
    if (key === bomb) return withKey(value, bomb, input.checked ? (base[bomb] ?? ["two"]).filter((kind) => !value[kind]?.includes(bomb)) : null);
    const nowBeaten = input.checked && value[key] ? { [key]: value[key].filter((kind) => kind !== bomb) } : {};
    return { ...value, ...nowBeaten, [bomb]: toggled(value[bomb], input) };
  },
  show(control, value, options) {
    for (const row of control.querySelectorAll("[data-bomb]")) {
      const [beaten, beats] = [value[row.dataset.bomb], row.querySelector("details")];
      keyed(row)[0].checked = Boolean(beaten);
      beats.hidden = !beaten;
      checks.show(beats, beaten ?? []);
      const named = keyed(beats).filter((input) => input.checked && applies(`bombs.${input.dataset.key}`, options));
      beats.querySelector("span").textContent = named.map(wordsOf).join(", ") || "–";
    }
  },
};

const ranking = {
  when: (option, options) => options.instant_win_order === "listed" && options.instant_wins.length > 1,
  read({ dataset: { key, by } }, value) {
    const place = Math.max(0, value.indexOf(key) + +by);
    const others = value.filter((kind) => kind !== key);
    return [...others.slice(0, place), key, ...others.slice(place)];
  },
  // Rows are kept and refilled, so that a tap is not lost to a redraw.
  show(control, value) {
    const list = control.querySelector("ol");
    const { key: moved, by } = list.contains(document.activeElement) ? document.activeElement.dataset : {};
    const mover = (step, sign) => el("button", { type: "button", "data-by": step, click: used }, sign);
    while (list.children.length > value.length) list.lastChild.remove();
    while (list.children.length < value.length) list.append(el("li", {}, el("div", {}, el("span"), mover(-1, "↑"), mover(1, "↓"))));
    value.forEach((key, place) => {
      const [name, ...movers] = list.children[place].firstChild.children;
      name.textContent = wordsOf(document.querySelector(`[data-path="instant_wins.${key}"] input`));
      for (const button of movers) {
        button.dataset.key = key;
        button.setAttribute("aria-label", say(button.dataset.by < 0 ? words.moveUp : words.moveDown, { kind: name.textContent }));
        if (key === moved && button.dataset.by === by) button.focus();
      }
    });
  },
};

export const CONTROLS = { select, number, freezing, checks, numbers: table, lists, payment, bombs, ranking };
