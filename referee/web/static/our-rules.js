// The "Our rules" page, which follows its own form.

import { attempt, byId, copyFrom, isOnDevice, pages, rulesQuery, send, words } from "./common.js";
import { chosenRuleset } from "./rules.js";

let latest = null;

async function follow() {
  const mine = (latest = `?${rulesQuery(chosenRuleset())}`);
  // Until the referee has started, the page would show other rules than its form for some seconds.
  byId("agreed").hidden = isOnDevice && !byId("loading").hidden;
  const text = await send(`/our-rules${mine}`).then((response) => response.text(), () => "");
  if (mine !== latest) return;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.getElementById("agreed")) throw { errors: [{ message: page.querySelector("main")?.textContent ?? words.offline }] };
  for (const id of ["agreed", "address", "uses"]) byId(id).replaceWith(page.getElementById(id));
  history.replaceState(null, "", pages.our_rules + mine);
  showAddress();
}

const showAddress = () => (byId("address").value = new URL(byId("address").value, location.href));

const update = () => attempt(byId("problem"), follow);
byId("rules").addEventListener("input", update);
byId("print").addEventListener("click", () => print());
byId("copy").addEventListener("click", () => copyFrom(byId("address"), byId("copied")));
showAddress();
if ((isOnDevice || !new URLSearchParams(location.search).has("ruleset")) && chosenRuleset() !== "standard") update();
