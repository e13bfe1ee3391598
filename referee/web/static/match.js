// A stored match's page.

import { attempt, byId, call, confirmed, el, root, say, words } from "./common.js";
import { revealFirstMark } from "./grid.js";
import { startReplay } from "./replay.js";

const address = `/v1/matches/${byId("match")?.dataset.id}`;
const onClick = (button, action) => button?.addEventListener("click", () => attempt(byId("problem"), action));

onClick(byId("share"), async () => {
  byId("share-url").value = (await call(`${address}/share`)).url;
  byId("shared").hidden = byId("unshare").hidden = false;
  byId("share-url").focus();
  byId("share-url").select();
});

onClick(byId("unshare"), async () => {
  await call(`${address}/share`, undefined, "DELETE");
  byId("shared").hidden = byId("unshare").hidden = true;
  byId("problem").textContent = words.withdrawn;
  byId("share")?.focus();
});

for (const button of document.querySelectorAll("[data-amend]")) {
  onClick(button, async () => {
    byId("amend-title").textContent = button.textContent;
    byId("amend-explains").textContent = button.dataset.explains;
    if (byId("figures")) byId("figures").hidden = button.dataset.amend !== "accept";
    if (!(await confirmed(byId("amend")))) return;
    const answer = await call(`${address}/${button.dataset.amend}`, { reason: byId("reason").value });
    if (!answer.erased) return location.reload();
    const named = answer.still_named.map((each) => el("li", {}, el("a", { href: `${root}/archive?${new URLSearchParams({ player: each.player })}` }, say(words.stillNamed, each))));
    document.querySelector("main").replaceChildren(el("div", { class: "panel narrow", role: "status" }, el("p", {}, words.erased), el("ul", {}, named)));
  });
}

revealFirstMark();
startReplay((hand) => call(`${location.pathname.slice(root.length)}?steps=${hand}`, undefined, "GET"));
