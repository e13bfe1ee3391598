// The rules form: a preset, and the controls that differ from it.

import { byId, root, rulesQuery } from "./common.js";
import { applies, Choice, linked } from "./rule-choice.js";
import { CONTROLS } from "./rule-controls.js";

const form = byId("rules");
const preset = byId("preset");
const all = (selector, place = form) => [...place.querySelectorAll(selector)];
let choice;

/** A name or an object, as in a log; null to follow the record's own rules. */
export const chosenRuleset = () => choice.ruleset();

/** Throws for what is no ruleset, and leaves the form as it was. */
export function showRuleset(ruleset) {
  const before = choice;
  try {
    choice = new Choice(ruleset);
    draw();
  } catch (error) {
    choice = before;
    draw();
    throw error;
  }
}

function count(badge, changed) {
  Object.assign(badge, { hidden: !changed.length, textContent: changed.length });
}

function draw() {
  const { options } = choice;
  const changed = Object.keys(choice.changes());
  preset.value = choice.name;
  for (const item of all("[data-path]")) item.hidden = !applies(item.dataset.path, options);
  for (const control of all("[data-option]")) {
    const { option, kind } = control.dataset;
    control.hidden = !applies(option, options) || CONTROLS[kind].when?.(option, options) === false;
    CONTROLS[kind].show(control, options[option], options);
  }
  for (const group of all(".group")) {
    const shown = all("[data-option]:not([hidden])", group).map((control) => control.dataset.option);
    group.hidden = !shown.length;
    count(group.querySelector(".badge"), changed.filter((option) => shown.includes(option)));
  }
  // What is not shown must not hold the form back.
  for (const input of all("input")) input.disabled = form.contains(input.closest("[hidden]"));
  count(byId("changed"), changed);
  byId("our-rules").href = `${root}/our-rules?${rulesQuery(chosenRuleset())}`;
}

form.addEventListener("input", ({ target }) => {
  if (target === preset) return showRuleset(preset.value || null);
  const { option, kind } = target.closest("[data-option]").dataset;
  choice.set(option, CONTROLS[kind].read(target, choice.options[option], choice.base[option], choice.options));
  draw();
});
form.addEventListener("invalid", ({ target }) => all("details").forEach((each) => (each.open ||= each.contains(target))), true);
showRuleset(linked ?? (preset.value || null));
