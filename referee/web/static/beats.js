// The "Does this beat that?" page.

import { byId, call, card, el, problemNotice, words } from "./common.js";
import { picker } from "./picker.js";
import { chosenRuleset } from "./rules.js";

const picks = { table: [], play: [] };
let tray = "table";
let latest = 0;

function verdict({ legal, message }) {
  const [kind, mark, word] = legal ? ["valid", "✓", words.yes] : ["invalid", "✕", words.no];
  const sign = el("span", { class: "mark", "aria-hidden": "true" }, mark);
  return el("div", { class: `verdict ${kind}` }, sign, el("p", {}, el("b", {}, word), " ", message));
}

async function update() {
  for (const [name, codes] of Object.entries(picks)) {
    byId(`tray-${name}`).setAttribute("aria-pressed", name === tray);
    byId(`tray-${name}`).lastElementChild.replaceChildren(...codes.map((code) => card(code)));
  }
  pack.show(picks[tray], picks[tray === "table" ? "play" : "table"]);
  const mine = ++latest;
  const question = { ...picks, ruleset: chosenRuleset(), passed: byId("passed").checked, in_turn: !byId("out-of-turn").checked };
  const shown = picks.play.length
    ? await call("/v1/rulings", question).then(verdict, problemNotice)
    : el("p", { class: "hint" }, tray === "table" ? words.pickTable : words.pickPlay);
  if (mine === latest) byId("answer").replaceChildren(shown);
}

function choose(name) {
  tray = name;
  update();
}

const pack = picker(byId("picker"), (picked) => {
  picks[tray] = picked;
  update();
});
Object.keys(picks).forEach((name) => byId(`tray-${name}`).addEventListener("click", () => choose(name)));
byId("question").addEventListener("change", update);
byId("clear").addEventListener("click", () => {
  Object.assign(picks, { table: [], play: [] });
  choose("table");
});
update();
