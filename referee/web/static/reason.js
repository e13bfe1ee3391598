// The dialog that says what a button is about to do, and asks why.

import { byId, confirmed, el } from "./common.js";

/** Resolves to the reason, or to null if it is called off. `affected` are lines to list. */
export async function reasonFor(button, affected = []) {
  byId("amend-title").textContent = button.textContent;
  byId("amend-explains").textContent = button.dataset.explains;
  byId("amend-list").replaceChildren(...affected.map((line) => el("li", {}, line)));
  byId("amend-list").hidden = !affected.length;
  byId("reason").value = "";
  return (await confirmed(byId("amend"))) ? byId("reason").value : null;
}
