// The "Our rules" page, which follows its own form.

import { attempt, byId, copyFrom, root, rulesQuery, words } from "./common.js";
import { chosenRuleset } from "./rules.js";

let latest = null;

async function follow() {
  const mine = (latest = `${root}/our-rules?${rulesQuery(chosenRuleset())}`);
  const text = await fetch(mine).then((response) => response.text(), () => "");
  if (mine !== latest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("agreed")) throw { errors: [{ message: page.querySelector("main")?.textContent ?? words.offline }] };
  for (const id of ["agreed", "address", "uses"]) byId(id).replaceWith(page.getElementById(id));
  history.replaceState(null, "", mine);
}

const update = () => attempt(byId("problem"), follow);
byId("rules").addEventListener("input", update);
byId("print").addEventListener("click", () => print());
byId("copy").addEventListener("click", () => copyFrom(byId("address"), byId("copied")));
if (!new URLSearchParams(location.search).has("ruleset") && chosenRuleset() !== "standard") update();
