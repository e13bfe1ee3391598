// A stored match's page.

import { attempt, byId, call, el, onFile, root, say, words } from "./common.js";
import { revealFirstMark } from "./grid.js";
import { reasonFor } from "./reason.js";
import { startReplay } from "./replay.js";

const address = `/v1/matches/${byId("match")?.dataset.id}`;
const onClick = (button, action) => button?.addEventListener("click", () => attempt(byId("problem"), action));

onClick(byId("share"), async () => {
  byId("share-url").value = (await call(`${address}/share`)).url;
  byId("shared").hidden = byId("unshare").hidden = false;
  byId("share").hidden = true;
  byId("share-url").focus();
  byId("share-url").select();
});

onClick(byId("unshare"), async () => {
  await call(`${address}/share`, undefined, "DELETE");
  byId("shared").hidden = byId("unshare").hidden = true;
  byId("problem").textContent = words.withdrawn;
  byId("share")?.removeAttribute("hidden");
  byId("share")?.focus();
});

async function allThatGoes() {
  const plan = await call(`${address}/erase`, undefined, "GET");
  const named = ({ day, title, players }) => [day, title, players.join(", ")].filter(Boolean).join(" · ");
  return [
    ...["matches", "tables"].flatMap((kind) => plan[kind].map((each) => say(words.going[kind], { it: named(each) }))),
    ...["merges", "repayments"].flatMap((kind) => plan[kind].map(([one, other]) => say(words.going[kind], { one, other }))),
  ];
}

for (const button of document.querySelectorAll("[data-amend]")) {
  onClick(button, async () => {
    const { amend } = button.dataset;
    if (byId("figures")) byId("figures").hidden = amend !== "accept";
    const reason = await reasonFor(button, amend === "erase" ? await allThatGoes() : []);
    if (reason === null) return;
    const answer = await call(`${address}/${amend}`, { reason });
    if (!answer.erased) return location.reload();
    const named = answer.still_named.map((each) => el("li", {}, el("a", { href: `${root}/archive?${new URLSearchParams({ player: each.player })}` }, say(words.stillNamed, each)), each.merged_or_repaid && ` ${words.stillMerged}`));
    document.querySelector("main").replaceChildren(el("div", { class: "panel narrow", role: "status" }, el("p", {}, words.erased), el("ul", {}, named)));
  });
}

onFile(byId("receipt"), (file) =>
  attempt(byId("receipt-checked"), async () => {
    const { html, errors } = await call(`/receipt?match=${byId("receipts").dataset.id}`, file);
    if (errors) throw { errors };
    // The server's template has escaped every name in this.
    byId("receipt-checked").innerHTML = html;
  }).then(() => byId("receipt-checked").scrollIntoView({ block: "nearest" })),
);

revealFirstMark();
startReplay((hand) => call(`${location.pathname.slice(root.length)}?steps=${hand}`, undefined, "GET"));
