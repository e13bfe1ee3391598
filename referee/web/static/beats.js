// The "Does this beat that?" page. The tab keeps its question.

import { byId, call, card, el, problemNotice, words } from "./common.js";
import { picker } from "./picker.js";
import { linked } from "./rule-choice.js";
import { chosenRules, inTheFormsWords, restoreRules } from "./rules.js";
import { tab } from "./storage.js";

const KEY = "referee.beats";
const kept = tab.read(KEY);
const picks = kept?.picks ?? { table: [], play: [] };
let tray = kept?.tray ?? "table";
let latest = 0;

function verdict({ legal, message }) {
  const [kind, mark, word] = legal ? ["valid", "✓", words.yes] : ["invalid", "✕", words.no];
  const sign = el("span", { class: "mark", "aria-hidden": "true" }, mark);
  return el("div", { class: `verdict ${kind}` }, sign, el("p", {}, el("b", {}, word), " ", message));
}

const hint = (text) => el("p", { class: "hint" }, text);

async function update() {
  for (const [name, codes] of Object.entries(picks)) {
    byId(`tray-${name}`).setAttribute("aria-pressed", name === tray);
    byId(`tray-${name}`).lastElementChild.replaceChildren(...codes.map((code) => card(code)));
  }
  pack.show(picks[tray], picks[tray === "table" ? "play" : "table"]);
  const [mine, rules, passed, outOfTurn] = [++latest, chosenRules(), byId("passed").value, byId("out-of-turn").checked];
  tab.write(KEY, { picks, tray, rules, passed, outOfTurn });
  byId("answer").replaceChildren(hint(picks.play.length ? words.asking : tray === "table" ? words.pickTable : words.pickPlay));
  if (!picks.play.length) return;
  const question = { ...picks, ...rules, passed: passed === "on-it", passed_earlier: passed === "earlier", in_turn: !outOfTurn };
  const shown = await call("/v1/rulings", question).catch(inTheFormsWords).then(verdict, problemNotice);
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
if (kept) {
  [byId("passed").value, byId("out-of-turn").checked] = [kept.passed, kept.outOfTurn];
  if (!linked) restoreRules(kept.rules);
}
Object.keys(picks).forEach((name) => byId(`tray-${name}`).addEventListener("click", () => choose(name)));
byId("question").addEventListener("input", update);
addEventListener("online", update);
byId("clear").addEventListener("click", () => {
  Object.assign(picks, { table: [], play: [] });
  [byId("passed").value, byId("out-of-turn").checked] = ["", false];
  choose("table");
});
update();
