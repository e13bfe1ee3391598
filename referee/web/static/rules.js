// The rules form: a preset, and the controls that differ from it.

import { byId, el, pages, rulesQuery, same, say, words } from "./common.js";
import { applies, Choice, linked } from "./rule-choice.js";
import { CONTROLS, used } from "./rule-controls.js";
import { keepAsTableRules, tableRules } from "./table-rules.js";

const form = byId("rules");
const preset = byId("preset");
const all = (selector, place = form) => [...place.querySelectorAll(selector)];
let [choice, record] = [null, "standard"];

/** A name or an object, as in a log. */
export const chosenRuleset = () => choice.ruleset();

/** A `ruleset`; or `changes` to the record's own rules; or neither. */
export function chosenRules() {
  if (choice.name) return { ruleset: choice.ruleset() };
  return Object.keys(choice.changes()).length ? { changes: choice.changes() } : {};
}

export const showRules = ({ ruleset = null, changes = {} }) => showRuleset(ruleset ?? { ...changes, extends: preset.options[0].value && "standard" });

/** The form's rules become the table's. Any in the page's address are dropped, or a reload would bring them back. */
export function keepRules() {
  keepAsTableRules(chosenRules());
  const address = new URL(location.href);
  address.searchParams.delete("ruleset");
  history.replaceState(null, "", address);
  byId("language").search = new URLSearchParams({ ...Object.fromEntries(address.searchParams), lang: byId("language").lang });
  draw();
}

/** A button in `place` may carry a change of rules, which counts as made in the form. */
export function onWayTapped(place) {
  place.addEventListener("click", ({ target }) => {
    const change = target.closest("[data-change]")?.dataset.change;
    if (!change) return;
    for (const [option, value] of Object.entries(JSON.parse(change))) choice.set(option, value);
    form.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** For rules that were kept. Saved house rules may be gone, or the database away, and then the form stays as it is. */
export function restoreRules(rules) {
  try {
    showRules(rules);
    return true;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return false;
  }
}

/** House rules stay as they were set, on top of other rules. */
const restOn = (name) => showRuleset({ ...choice.changes(), extends: name });

/** The record's own rules have been read. */
export function followRecord(ruleset) {
  record = ruleset;
  if (!choice.name) restOn("");
}

/** The control that a problem's pointer is about. A message for programs names options by their keys. */
export function ruleAt(pointer = "") {
  const labelOf = (option) => form.querySelector(`[data-option="${option}"]`)?.dataset.label;
  const option = pointer.split("/").find((step) => /^\w+$/.test(step) && labelOf(step));
  const itemOf = (key) => form.querySelector(`[data-key="${key}"]`)?.parentElement.textContent.trim();
  const named = (key) => (labelOf(key) ? `“${labelOf(key)}”` : (itemOf(key) ?? key));
  const show = () => {
    const control = form.querySelector(`[data-option="${option}"]`);
    reveal(control);
    control.querySelector("input:enabled, select")?.focus();
  };
  return option && { label: labelOf(option), show, inWords: (message) => message.replace(`${option}: `, "").replace(/\b[a-z]+(_\w+)+/g, named) };
}

/** Throws the problem again, with whatever it says about the form in the form's words. */
export function inTheFormsWords(problem) {
  const reworded = (cause, rule = ruleAt(cause.pointer)) => (rule ? { ...cause, message: `${rule.label}: ${rule.inWords(cause.message)}` } : cause);
  throw { ...problem, errors: problem.errors.map((cause) => reworded(cause)) };
}

const reveal = (inner) => all("details").forEach((each) => (each.open ||= each.contains(inner)));

/** Throws for what is no ruleset, and leaves the form as it was. */
function showRuleset(ruleset) {
  const before = choice;
  try {
    choice = new Choice(ruleset, record);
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
    if (kind === "checks") control.hidden ||= !control.querySelector("label:not([hidden])");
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
  const labels = changed.map((option) => form.querySelector(`[data-option="${option}"][data-label]`).dataset.label.toLowerCase());
  const kept = tableRules();
  byId("in-force").hidden = !Object.keys(kept).length || !same(kept, chosenRules());
  byId("in-force").textContent = labels.length ? say(words.inForceWith, { options: labels.join(", ") }) : words.inForce;
  byId("plain-rules").hidden = !changed.length;
  byId("our-rules").href = `${pages.our_rules}?${rulesQuery(chosenRuleset())}`;
}

function take(target) {
  if (target === preset) return restOn(preset.value);
  if (target.id === "plain-rules") return showRuleset(preset.value);
  const { option, kind } = target.closest("[data-option]").dataset;
  choice.set(option, CONTROLS[kind].read(target, choice.options[option], choice.base[option], choice.options));
}

function readLink() {
  try {
    showRuleset(linked);
    return true;
  } catch {
    document.querySelector("main").prepend(el("p", { class: "notice bad", role: "alert" }, words.brokenRules));
    return false;
  }
}

form.addEventListener("input", ({ target }) => {
  if (target !== form) take(target);
  keepRules();
});
form.addEventListener("invalid", ({ target }) => reveal(target), true);
byId("plain-rules").addEventListener("click", used);
showRuleset(preset.value);
const isLinkRead = !linked || readLink();
// They are kept as the form writes them, which is how it knows them for the table's. To read those of somebody
// else's ruling is not to take them up.
if (isLinkRead && location.hash !== "#reading" && (linked || Object.keys(tableRules()).length) && restoreRules(linked ? chosenRules() : tableRules())) keepAsTableRules(chosenRules());
draw();
