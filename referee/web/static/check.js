// The Check page. The address's fragment holds the record, so a ruling can be reloaded or linked without being stored.

import { attempt, byId, call, download, el, fragment, problemNotice, root, rulesQuery, say, words } from "./common.js";
import { revealFirstMark } from "./grid.js";
import { pack, unpack } from "./packing.js";
import { startReplay } from "./replay.js";
import { chosenRuleset, showRuleset } from "./rules.js";
import { keepUpload, sourceOf } from "./upload.js";

const MOST_NUMBERED_LINES = 3000;
const log = byId("log");
let checked = null;
let latest = 0;
let ownWords = null;

/** A copy of the text lies under the text area: it sizes it, numbers its lines and marks the unreadable ones. */
function mark(unread = []) {
  const lines = log.value.split("\n");
  const numbered = lines.length <= MOST_NUMBERED_LINES ? lines : [log.value];
  byId("marks").replaceChildren(...numbered.map((line, i) => el("div", { class: unread.includes(i + 1) && "unread" }, el("span", {}, line))));
  log.setAttribute("aria-invalid", unread.length > 0);
}

function selectAt({ line, column }) {
  const lines = log.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  log.focus({ preventScroll: true });
  log.setSelectionRange(start + (column ?? 1) - 1, start + (lines[line - 1] ?? "").length);
  byId("marks").children[line - 1]?.scrollIntoView({ block: "center" });
}

function mend(line, text) {
  replaceText(log.value.split("\n").with(line - 1, text).join("\n"));
}

/** The writer's own words are kept, so that they can be brought back. */
function replaceText(text) {
  ownWords ??= log.value;
  byId("restore").hidden = false;
  return checkText(text);
}

function forgetOwnWords() {
  ownWords = null;
  byId("restore").hidden = true;
}

function offerRecheck() {
  const [reading, recheck] = [byId("reading"), byId("recheck")];
  reading?.addEventListener("input", () => {
    recheck.hidden = false;
    byId("keep").hidden = true;
  });
  recheck?.firstElementChild.addEventListener("click", () => replaceText(reading.value));
  byId("confirm")?.addEventListener("click", ({ target }) => replaceText(target.dataset.record));
}

function showErrors(problem) {
  const notice = problemNotice(problem);
  problem.errors.forEach((cause, index) => {
    const jump = () => el("button", { type: "button", click: () => selectAt(cause) }, say(words.lineAt, cause));
    const choices = (cause.choices ?? []).map(({ label, text }) => el("button", { type: "button", click: () => mend(cause.line, text) }, label));
    notice.children[index].prepend(cause.line ? jump() : cause.pointer ? el("code", {}, cause.pointer) : "", " ");
    if (choices.length) notice.children[index].append(el("span", { class: "choices" }, choices));
  });
  byId("problem").replaceChildren(notice);
  mark(problem.errors.map((cause) => cause.line).filter(Boolean));
  notice.scrollIntoView({ block: "nearest" });
}

async function check(keepAddress = false) {
  const mine = ++latest;
  const text = log.value;
  const [source, ruleset] = [sourceOf(text), chosenRuleset()];
  const query = new URLSearchParams(ruleset ? { ruleset: JSON.stringify(ruleset) } : {});
  if (!keepAddress) history.replaceState(null, "", `#${new URLSearchParams([...query, ["log", await pack(text)]])}`);
  const answer = await call(`/ruling?${query}`, source).catch((problem) => problem);
  if (mine !== latest) return;
  mark();
  byId("problem").replaceChildren();
  // The server's template has escaped every name in this.
  byId("ruling").innerHTML = answer.html ?? "";
  byId("keep").hidden = !answer.html || answer.question;
  checked = { source, ruleset };
  offerRecheck();
  revealFirstMark();
  byId("workbook")?.addEventListener("click", () => attempt(byId("workbook-problem"), downloadWorkbook));
  if (startReplay((hand) => call(`/ruling?${query}&steps=${hand}`, source))) return;
  if (!answer.html) return showErrors(answer);
  const verdict = document.querySelector(".verdict h2");
  verdict.focus({ preventScroll: true });
  if (byId("ruling").getBoundingClientRect().top > innerHeight / 3) byId("ruling").scrollIntoView();
  verdict.parentElement.scrollIntoView({ block: "nearest" });
}

function checkText(text) {
  log.value = text;
  return check();
}

async function openFile(file) {
  const { text } = await call("/text", file);
  const bytes = await file.arrayBuffer();
  // The text area has its own line ends.
  log.value = text;
  keepUpload(bytes, log.value);
  await check();
}

async function downloadWorkbook() {
  download(await call(`/v1/workbooks?${rulesQuery(checked.ruleset)}`, checked.source), "tien-len.xlsx");
}

async function save() {
  const query = rulesQuery(checked.ruleset);
  const { replaces } = byId("check").dataset;
  if (replaces) query.set("replaces", replaces);
  if (replaces && byId("reason").value) query.set("reason", byId("reason").value);
  location.assign(`${root}/matches/${(await call(`/v1/matches?${query}`, checked.source)).id}`);
}

async function openAddress() {
  const address = fragment();
  if (!address.has("log")) return;
  try {
    log.value = await unpack(address.get("log"));
    showRuleset(JSON.parse(address.get("ruleset")));
  } catch {
    return showErrors({ errors: [{ message: words.brokenLink }] });
  }
  await check(true);
}

log.addEventListener("input", () => {
  mark();
  byId("keep").hidden = true;
  // A choice replaces a line by its number, which typing may have changed.
  for (const choices of document.querySelectorAll(".choices")) choices.remove();
});
byId("restore").firstElementChild.addEventListener("click", () => {
  checkText(ownWords);
  forgetOwnWords();
});
byId("check").addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
byId("rules").addEventListener("change", () => (byId("keep").hidden = true));
byId("file").addEventListener("change", ({ target }) =>
  attempt(byId("problem"), async () => {
    const [file] = target.files;
    forgetOwnWords();
    if (file) await openFile(file).finally(() => (target.value = ""));
  }),
);
for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => {
    showRuleset(null);
    forgetOwnWords();
    checkText(button.dataset.sample);
  });
}
byId("save").addEventListener("click", () => attempt(byId("save-problem"), save));
addEventListener("hashchange", ({ oldURL }) => {
  if (new URLSearchParams(new URL(oldURL).hash.slice(1)).get("log") !== fragment().get("log")) openAddress();
});
mark();
openAddress();
