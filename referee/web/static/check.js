// The Check page. The address's fragment holds the record, so a ruling can be reloaded or linked without being stored.
// The tab keeps the draft: what is in the form, and the writer's `earlier` texts that something else has replaced.

import { followEdit, showErrors } from "./check-errors.js";
import { attempt, byId, call, download, fragment, root, rulesQuery, same, storeMatch, words } from "./common.js";
import { revealFirstMark } from "./grid.js";
import { startReplay } from "./replay.js";
import { linked } from "./rule-choice.js";
import { chosenRules, followRecord, restoreRules, showRules } from "./rules.js";
import { tab } from "./storage.js";
import { keepUpload, sourceOf } from "./upload.js";

const MOST_EARLIER = 5;
const KEY = `referee.draft ${location.pathname}`;
const log = byId("log");
const kept = tab.read(KEY);
let { earlier = [], isOwn = true } = kept ?? {};
// The ruling that is shown; the input that was last asked about; and the one that the address holds.
let [checked, asked, addressed] = [null, null, null];

const input = () => ({ text: log.value, rules: chosenRules() });
const queryOf = (rules) => new URLSearchParams(Object.entries(rules).map(([name, value]) => [name, JSON.stringify(value)]));

function draw() {
  const edited = byId("reading") && byId("reading").value !== byId("reading").defaultValue;
  const stale = Boolean(checked) && (!same(checked.input, input()) || edited);
  const waiting = asked && asked !== checked?.input;
  byId("ruling").classList.toggle("stale", stale);
  Object.assign(byId("out-of-date"), { hidden: !stale && !waiting, textContent: waiting ? words.asking : words.outOfDate });
  byId("keep").hidden = !checked?.isRecord || stale;
  byId("restore").hidden = !earlier.length;
  if (byId("recheck")) byId("recheck").hidden = !edited;
  tab.write(KEY, { ...input(), earlier, isOwn, isAddressed: same(addressed, input()), address: fragment().get("log") });
}

/** What the writer has typed or opened can be brought back. */
function put({ text, rules }, own = false) {
  if (isOwn && log.value.trim() && log.value !== text) earlier = [...earlier, input()].slice(-MOST_EARLIER);
  [log.value, isOwn] = [text, own];
  if (rules) showRules(rules);
  showErrors([]);
}

const checkText = (text) => (put({ text }), check());

function bringBack() {
  const [wanted, count] = [earlier.pop(), earlier.length];
  put(wanted, true);
  // What it displaces goes to the far end, so that pressing again reaches every text.
  if (earlier.length > count) earlier.unshift(earlier.pop());
  check();
}

function showRuling(answer, query, source) {
  // The server's template has escaped every name in this.
  byId("ruling").innerHTML = answer.html ?? "";
  byId("reading")?.addEventListener("input", draw);
  byId("recheck")?.firstElementChild.addEventListener("click", () => checkText(byId("reading").value));
  byId("confirm")?.addEventListener("click", ({ target }) => checkText(target.dataset.record));
  byId("own-rules")?.addEventListener("click", () => (showRules({}), check()));
  byId("workbook")?.addEventListener("click", () => attempt(byId("workbook-problem"), downloadWorkbook));
  revealFirstMark();
  draw();
  if (startReplay((hand) => call(`/ruling?${query}&steps=${hand}`, source)) || !answer.html) return;
  const verdict = document.querySelector(".verdict h2");
  if (same(checked.input, input())) verdict.focus({ preventScroll: true });
  if (byId("ruling").getBoundingClientRect().top > innerHeight / 3) byId("ruling").scrollIntoView();
  verdict.parentElement.scrollIntoView({ block: "nearest" });
}

/** Resolves to the answer, unless another has been asked for since. */
async function check(keepAddress = false) {
  const mine = (asked = input());
  const [source, query] = [sourceOf(mine.text), queryOf(mine.rules)];
  draw();
  const answer = await call(`/ruling?${query}`, source).catch((problem) => problem);
  if (mine !== asked) return null;
  if (answer.packed && !keepAddress) history.replaceState(null, "", `#${new URLSearchParams([...query, ["log", answer.packed]])}`);
  if (answer.packed) addressed = mine;
  const isCurrent = same(mine, input());
  if (answer.own && isCurrent) {
    followRecord(answer.own);
    mine.rules = chosenRules();
  }
  checked = answer.html ? { input: mine, source, ruleset: answer.ruleset, isRecord: !answer.question } : null;
  asked = checked?.input;
  showErrors(isCurrent ? (answer.errors ?? []) : [], checkText);
  showRuling(answer, query, source);
  return answer;
}

async function openFile(file) {
  const leftOver = checked && same(checked.input.rules, chosenRules());
  const [{ text }, bytes] = [await call("/text", file), await file.arrayBuffer()];
  put({ text }, true);
  // The text area has its own line ends.
  keepUpload(bytes, log.value);
  if (!(await check())?.overruled || !leftOver) return;
  showRules({});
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
  const stored = await storeMatch(query, checked.source);
  if (stored) location.assign(`${root}/matches/${stored.id}`);
}

async function openAddress() {
  const address = fragment();
  const answer = await call("/unpacked", address.get("log")).catch((problem) => problem);
  if (answer.errors) return showErrors(answer.errors);
  try {
    const rules = { ruleset: JSON.parse(address.get("ruleset")), changes: JSON.parse(address.get("changes")) };
    put({ text: answer.text, rules }, isOwn && log.value === answer.text);
  } catch {
    return showErrors([{ message: words.brokenLink }]);
  }
  addressed = input();
  await check(true);
}

function open() {
  const address = fragment().get("log");
  if (kept) {
    log.value = kept.text;
    // Rules in the page's own address come first.
    if (!linked || address) restoreRules(kept.rules);
  }
  showErrors([]);
  if (address && (address !== kept?.address || kept.isAddressed)) return openAddress();
  draw();
}

log.addEventListener("input", () => {
  isOwn = true;
  followEdit();
  draw();
});
byId("restore").firstElementChild.addEventListener("click", bringBack);
byId("check").addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});
byId("rules").addEventListener("input", draw);
byId("file").addEventListener("change", ({ target }) =>
  attempt(byId("problem"), async () => {
    const [file] = target.files;
    if (file) await openFile(file).finally(() => (target.value = ""));
  }),
);
for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => {
    put({ text: button.dataset.sample, rules: {} });
    check();
  });
}
byId("save").addEventListener("click", () => attempt(byId("save-problem"), save));
addEventListener("hashchange", ({ oldURL }) => {
  const address = fragment().get("log");
  if (address && address !== new URLSearchParams(new URL(oldURL).hash.slice(1)).get("log")) openAddress();
});
open();
