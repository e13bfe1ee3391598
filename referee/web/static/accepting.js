// Accepting many matches of the list at once.

import { attempt, byId, call, points, words } from "./common.js";
import { reasonFor } from "./reason.js";

const boxes = [...document.querySelectorAll("[data-match]")];
const button = byId("accept-chosen");
const chosen = () => boxes.filter((box) => box.checked).map((box) => `/v1/matches/${box.dataset.match}`);

function figures({ day, log, report, points: brought, unscored_hands: unscored }) {
  const each = log.players.map((name) => `${name} ${points(brought[name])}${report.winners.includes(name) ? ` (${words.winner})` : ""}`);
  return [log.title ?? day, each.join(", "), unscored.length && words.unscored, report.findings.length && report.summary].filter(Boolean).join(" · ");
}

async function accept() {
  const addresses = chosen();
  const records = await Promise.all(addresses.map((address) => call(address, undefined, "GET")));
  const reason = await reasonFor(button, records.map(figures));
  if (reason === null) return;
  for (const address of addresses) await call(`${address}/accept`, { reason });
  location.reload();
}

button?.addEventListener("click", () => attempt(byId("problem"), accept));
byId("choose-all")?.addEventListener("input", ({ target }) => boxes.forEach((box) => (box.checked = target.checked)));
if (button) addEventListener("change", () => (button.disabled = !chosen().length));
