// The Archive's pages: storing many files at once, and merging players.

import "./accepting.js";
import "./auditing.js";
import "./repaying.js";
import { address } from "./check-link.js";
import { attempt, byId, call, el, root, say, words } from "./common.js";

const counts = { stored: 0, duplicate: 0, skipped: 0, refused: 0 };

async function logsIn(file) {
  if (!/\.(ndjson|jsonl)$/i.test(file.name)) return [[file.name, file]];
  const lines = (await file.text()).split("\n").map((line, index) => [`${file.name}:${index + 1}`, line]);
  return lines.filter(([, line]) => line.trim());
}

/** A guess is confirmed where it can be seen. */
async function offerToCheck(row, log) {
  const { link } = await call("/ruling", log).catch(() => ({}));
  if (link) row.append(el("a", { href: `${root}/${address(link, {})}`, target: "_blank" }, words.answerOnCheck));
}

async function upload(row, name, log, voided) {
  const answer = await call(`/v1/matches?voided=${voided}`, log).catch((problem) => problem);
  const state = answer.errors ? "refused" : answer.skipped ? "skipped" : answer.duplicate ? "duplicate" : "stored";
  const [cause] = answer.errors ?? [];
  const said = cause ? [cause.line && say(words.lineAt, cause), cause.message].filter(Boolean).join(": ") : state === "stored" && answer.report.summary;
  const anyway = () => (row.lastChild.remove(), counts.skipped--, upload(row, name, log, "store"));
  counts[state]++;
  row.replaceChildren(
    cause ? el("b", {}, name) : el("a", { href: `${root}/matches/${answer.id}` }, name),
    el("p", { class: "hint" }, `${words.uploads[state]} ${said || ""}`),
  );
  if (state === "skipped") row.append(el("button", { click: anyway }, words.storeAnyway));
  if (answer.questions) await offerToCheck(row, log);
  byId("uploading").textContent = say(words.uploads.summary, counts);
}

byId("files")?.addEventListener("change", async ({ target }) => {
  target.disabled = true;
  for (const file of Array.from(target.files)) {
    // A file that cannot be read here is sent as it is, to be reported like any other.
    for (const [name, log] of await logsIn(file).catch(() => [[file.name, file]])) {
      await upload(byId("uploaded").appendChild(el("li", {}, name)), name, log, "skip");
    }
  }
  Object.assign(target, { disabled: false, value: "" });
  byId("uploading").append(" ", el("a", { href: `${root}/archive` }, words.uploads.done));
});

const merge = (player, sameAs) =>
  attempt(byId("problem"), async () => {
    await call(`/v1/players/${encodeURIComponent(player)}`, { same_as: sameAs ?? null }, "PUT");
    location.reload();
  }).then(() => byId("problem").scrollIntoView({ block: "nearest" }));

for (const button of document.querySelectorAll("[data-player]")) {
  button.addEventListener("click", () => merge(button.dataset.player, button.dataset.sameAs));
}
byId("merge")?.addEventListener("submit", (event) => {
  event.preventDefault();
  merge(event.target.elements.player.value, event.target.elements.sameAs.value);
});
