// The "Who pays?" page. Every tap is put to the referee.

import { attempt, byId, call, rulesQuery } from "./common.js";
import { chosenRuleset, onWayTapped } from "./rules.js";

const form = byId("facts");
const all = (selector) => [...form.querySelectorAll(selector)];
const show = (part, shown) => Object.assign(part, { hidden: !shown, disabled: !shown });
let latest = null;

function draw() {
  const names = [...form.elements.name].map(({ value }) => value.trim());
  for (const part of all("[data-cases]")) show(part, part.dataset.cases.split(" ").includes(form.elements.case.value));
  for (const part of all("[data-loser]")) show(part, names[part.dataset.loser]);
  for (const part of all("[data-seat]")) Object.assign(show(part, names[part.dataset.seat]), { textContent: names[part.dataset.seat] });
  all("[data-step]").forEach((step, at, steps) => show(step, !at || (!steps[at - 1].hidden && steps[at - 1].elements.play.value)));
}

async function ask() {
  draw();
  const ticked = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  const mine = (latest = new URLSearchParams([...ticked, ...rulesQuery(chosenRuleset())]));
  const found = await call(`/who-pays/answer?${mine}`, undefined, "GET").catch((problem) => problem);
  if (mine !== latest) return;
  // The server's template has escaped every name in this.
  byId("paid").innerHTML = found.html ?? "";
  if (found.errors) throw found;
  for (const count of all("[data-count]")) count.firstElementChild.disabled = count.hidden = !found.counts_cards;
}

const update = () => attempt(byId("problem"), ask);
addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
onWayTapped(byId("paid"));
update();
