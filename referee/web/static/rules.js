// The rules form: a preset, and the controls that differ from it.

import { byId } from "./common.js";

const preset = byId("preset");
const controls = [...document.querySelectorAll("[data-option]")];
const inputs = (control) => [...control.querySelectorAll("input, select")];
const filled = (control) => inputs(control).filter((input) => input.value.trim());
const numbers = (text) => text.replaceAll("−", "-").split(/[\s,/]+/).filter(Boolean).map((n) => (isNaN(n) ? n : +n));

// Sorted keys, so that equal values compare equal as text.
const canonical = (value) =>
  JSON.stringify(value, (_, inner) => (inner?.constructor === Object ? Object.fromEntries(Object.entries(inner).sort()) : inner));

const KINDS = {
  select: {
    read: (control) => JSON.parse(inputs(control)[0].value),
    write(input, value) {
      input.selectedIndex = Math.max(0, [...input.options].findIndex((o) => canonical(JSON.parse(o.value)) === canonical(value)));
    },
  },
  number: {
    read: (control) => (filled(control).length ? +inputs(control)[0].value : control.dataset.option === "card_points" ? 0 : null),
    write: (input, value) => (input.value = value ?? ""),
  },
  checks: {
    read: (control) => inputs(control).filter((input) => input.checked).map((input) => input.dataset.key),
    write: (input, value) => (input.checked = value.includes(input.dataset.key)),
  },
  numbers: {
    read: (control) => Object.fromEntries(filled(control).map((input) => [input.dataset.key, +input.value])),
    write: (input, value) => (input.value = value[input.dataset.key] ?? ""),
  },
  lists: {
    read: (control) => Object.fromEntries(filled(control).map((input) => [input.dataset.key, numbers(input.value)])),
    write: (input, value) => (input.value = value[input.dataset.key]?.join(" ") ?? ""),
  },
};

const base = () => JSON.parse(preset.selectedOptions[0].dataset.options ?? preset.querySelector("[value=standard]").dataset.options);

function changes() {
  const options = base();
  const values = controls.map((control) => [control.dataset.option, KINDS[control.dataset.kind].read(control)]);
  return values.filter(([option, value]) => canonical(value) !== canonical(options[option]));
}

function describe() {
  const count = changes().length;
  Object.assign(byId("changed"), { hidden: !count, textContent: count });
  byId("bombs-in-full").textContent = byId("rule-bombs").selectedOptions[0].text;
}

/** A name or an object, as in a log; null to follow the record's own rules. */
export function chosenRuleset() {
  const changed = changes();
  return changed.length ? { extends: preset.value, ...Object.fromEntries(changed) } : preset.value || null;
}

export function showRuleset(ruleset) {
  const { extends: name, ...changed } = typeof ruleset === "string" ? { extends: ruleset } : (ruleset ?? {});
  preset.selectedIndex = Math.max(0, [...preset.options].findIndex((option) => option.value === name));
  const options = { ...base(), ...changed };
  for (const control of controls) {
    inputs(control).forEach((input) => KINDS[control.dataset.kind].write(input, options[control.dataset.option]));
  }
  describe();
}

preset.addEventListener("change", () => showRuleset(preset.value));
for (const control of controls) {
  control.addEventListener("change", () => {
    preset.value ||= "standard";
    describe();
  });
}
showRuleset(preset.value);
