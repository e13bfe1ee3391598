// The Check page. The tab keeps the draft: the text, what has been `said` about it, and the writer's `earlier` texts.
// Once the picture has been changed, it is what is ruled on, until the text is changed and asked about again.

import { followEdit, showErrors } from "./check-errors.js";
import { address, linkedRecord, queryOf, recordIn } from "./check-link.js";
import { attempt, byId, call, copyFrom, download, fragment, onFile, pages, root, rulesQuery, same, storeMatch, words } from "./common.js";
import { revealFirstMark } from "./grid.js";
import { addMove, showFaults, showRound, startPicture } from "./picture.js";
import { startReplay } from "./replay.js";
import { emptyRound, hasMoves, logOf, roundOf } from "./round.js";
import { linked } from "./rule-choice.js";
import { chosenRules, followRecord, keepRules, onWayTapped, restoreRules, showRules } from "./rules.js";
import { tab } from "./storage.js";
import { tableRules } from "./table-rules.js";
import { keepUpload, sourceOf } from "./upload.js";

const MOST_EARLIER = 5;
const KEY = `referee.draft ${location.pathname}`;
const log = byId("log");
const kept = tab.read(KEY);
// Of the text that it is `about`: the answers given, the picture if it was `drawn` on, and whether that is a guess still.
const nothingSaid = (about) => ({ about, answers: [], drawn: null, unconfirmed: false });
let { earlier = [], isOwn = true, said = nothingSaid("") } = kept ?? {};
// Whether the table's rules give way to any that the record names; and whether a link's are shown in their place.
let { yielding = true } = linked ? { yielding: false } : (kept ?? {});
let borrowed = false;
// The ruling that is shown; the input that was last asked about; and the one that the address holds.
let [checked, asked, addressed] = [null, null, null];

const input = () => ({ text: log.value, rules: chosenRules() });

function draw() {
  const stale = Boolean(checked) && !same(checked.input, input());
  const waiting = asked && asked !== checked?.input;
  for (const id of ["ruling", "picture"]) byId(id).classList.toggle("stale", stale);
  byId("ruling").classList.toggle("waiting", Boolean(waiting));
  Object.assign(byId("out-of-date"), { hidden: !stale && (!waiting || Boolean(said.drawn)), textContent: waiting ? words.asking : words.outOfDate });
  byId("keep").hidden = !checked?.settled || stale || Boolean(waiting);
  byId("restore").hidden = !earlier.length;
  byId("restore").firstElementChild.textContent = words.bringBack[earlier.at(-1)?.said.drawn ? "tapped" : "written"];
  tab.write(KEY, { text: log.value, said, earlier, isOwn, yielding, isAddressed: same(addressed, input()), address: recordIn(location.hash) });
}

/** What the writer has typed, opened or tapped in can be brought back. */
function put(text, own = false, about = nothingSaid(text)) {
  const worthKeeping = (isOwn && log.value.trim() && log.value !== text) || (said.drawn && hasMoves(said.drawn));
  if (worthKeeping) earlier = [...earlier, { text: said.drawn && text === log.value ? said.about : log.value, said }].slice(-MOST_EARLIER);
  [log.value, isOwn, said] = [text, own, about];
  returnRules();
  showErrors([]);
}

function returnRules() {
  if (borrowed) restoreRules(tableRules());
  borrowed = false;
}

function checkAnew(text, own) {
  put(text, own);
  yielding = true;
  return check();
}

function bringBack() {
  const [wanted, count] = [earlier.pop(), earlier.length];
  put(wanted.text, true, wanted.said);
  // What it displaces goes to the far end, so that pressing again reaches every text.
  if (earlier.length > count) earlier.unshift(earlier.pop());
  check();
}

/** In place of any `rivals`. The picture is then drawn anew, since an answer may add to the record. */
async function answer(ids, rivals = []) {
  said.answers = [...said.answers.filter((id) => !rivals.includes(id)), ...ids];
  const found = await check({ reveal: !rivals.length });
  if (!said.drawn || !found?.picture || !found.settled) return;
  Object.assign(said, { drawn: roundOf({ ...found.picture, words: [] }), unconfirmed: false });
  showRound(said.drawn);
  draw();
}

/** The stake is written under the sheet, as its keeper would. A 0 overrules one that is given in words. */
async function setStake({ value, dataset: { keyword } }) {
  const { errors } = value.trim() ? await call("/stake", value) : {};
  if (errors) throw { errors };
  const lines = log.value.trimEnd().split("\n").map((line) => (/^\s*(stake|mức cược) *:/i.test(line) ? "" : line));
  said.about = log.value = lines.join("\n").trimEnd() + `\n${keyword}${value.trim() || 0}`;
  said.unconfirmed ||= !checked.settled;
  await check({ reveal: false });
}

function listen() {
  const on = (id, action, event = "click") => byId(id)?.addEventListener(event, ({ target }) => action(target));
  const yields = (wanted) => () => ((yielding = wanted), check());
  on("own-rules", yields(true));
  on("table-rules", yields(false));
  on("workbook", () => attempt(byId("workbook-problem"), downloadWorkbook));
  on("stake", (field) => attempt(byId("stake-problem"), () => setStake(field)), "change");
  on("share-ruling", () => {
    Object.assign(byId("ruling-link"), { hidden: false, value: new URL(pages.check + checked.address, location.href) });
    copyFrom(byId("ruling-link"), byId("link-copied"));
  });
}

function showRuling(found, query, source, reveal) {
  const [scrolled, focused] = [byId("grid")?.scrollTop, document.activeElement.getAttribute("aria-label")];
  // The server's template has escaped every name in this.
  byId("ruling").innerHTML = found.html ?? "";
  showRound(said.drawn ?? (found.picture ? roundOf(found.picture) : null));
  showFaults(found.faults ?? [], !document.querySelector(".questions"));
  listen();
  draw();
  const verdict = document.querySelector(".verdict h2") ?? document.querySelector(".reading h2");
  byId("move-ruling").textContent = (document.querySelector(".findings:not(.proposed) .message") ?? verdict)?.textContent ?? found.errors?.[0].message ?? "";
  if (!reveal) {
    byId("grid")?.scrollTo(0, scrolled);
    [...byId("ruling").querySelectorAll("select, input")].find((each) => each.getAttribute("aria-label") === focused)?.focus({ preventScroll: true });
  } else revealFirstMark();
  if (startReplay((hand) => call(`/ruling?${query}&steps=${hand}`, source)) || !found.html || !reveal) return;
  if (same(checked.input, input())) verdict.focus({ preventScroll: true });
  revealAnswer();
}

function revealAnswer() {
  const last = document.querySelector(".questions button, .sharing") ?? document.querySelector(".verdict, .topic");
  if (last?.getBoundingClientRect().bottom > innerHeight || byId("answer").getBoundingClientRect().top < 0) byId("answer").scrollIntoView();
  for (const part of [".questions .primary", ".verdict"]) document.querySelector(part)?.scrollIntoView({ block: "nearest" });
}

/** Resolves to what is found, unless something else has been asked since. */
async function check({ keepAddress = false, reveal = true } = {}) {
  if (said.about !== log.value) put(log.value, isOwn);
  const mine = (asked = input());
  if (said.drawn && !hasMoves(said.drawn)) {
    [checked, asked] = [null, null];
    return showRuling({}, null, null, false);
  }
  const flags = Object.entries({ yielding, drawn: said.drawn, unconfirmed: said.unconfirmed }).filter(([, on]) => on);
  const query = new URLSearchParams([...queryOf(mine.rules), ...said.answers.map((id) => ["answer", id]), ...flags.map(([name]) => [name, 1])]);
  const source = said.drawn ? logOf(said.drawn) : sourceOf(mine.text);
  draw();
  const found = await call(`/ruling?${query}`, source).catch((problem) => problem);
  if (mine !== asked) return null;
  const isCurrent = same(mine, input());
  if (found.own && isCurrent) {
    followRecord(found.own);
    mine.rules = chosenRules();
  }
  if (found.text && isCurrent && source instanceof Blob) showWorksheet(found.text, mine);
  const link = found.link && address(found.link, found.html && !found.question && !found.ruleset ? {} : mine.rules);
  if (link && !keepAddress) history.replaceState(null, "", link);
  if (link) addressed = mine;
  said.answers = found.answers ?? said.answers;
  checked = found.html ? { input: mine, source: said.drawn ? found.text : source, ruleset: found.ruleset, settled: found.settled, address: link } : null;
  asked = checked?.input;
  showErrors(isCurrent ? (found.errors ?? []) : [], (text) => checkAnew(text), isCurrent && !said.drawn ? found.set_aside : []);
  showRuling(found, query, source, reveal);
  return found;
}

/** The box shows the part of an upload that was read. */
function showWorksheet(text, mine) {
  log.value = text;
  said.about = mine.text = log.value;
  keepUpload(null, log.value);
}

async function openFile(file) {
  const [{ text }, bytes] = [await call("/text", file), await file.arrayBuffer()];
  put(text, true);
  // The text area has its own line ends.
  keepUpload(bytes, (said.about = log.value));
  yielding = true;
  await check();
}

/** For whatever takes the record as it has been settled. */
function settledQuery() {
  const query = rulesQuery(checked.ruleset);
  for (const id of said.answers) query.append("answer", id);
  return query;
}

async function downloadWorkbook() {
  download(await call(`/workbook?${settledQuery()}`, checked.source), "tien-len.xlsx");
}

async function save() {
  const query = settledQuery();
  const { replaces } = byId("check").dataset;
  if (replaces) query.set("replaces", replaces);
  if (replaces && byId("reason").value) query.set("reason", byId("reason").value);
  const stored = await storeMatch(query, checked.source);
  if (stored && stored.id === replaces) throw { errors: [{ message: words.nothingCorrected }] };
  if (stored) location.assign(`${root}/matches/${stored.id}`);
}

function startDrawing() {
  // The writer's own text stays, to tap the cards in from.
  const text = isOwn ? log.value : "";
  put(text, true, { ...nothingSaid(text), drawn: emptyRound() });
  history.replaceState(null, "", location.pathname + location.search);
  check();
  addMove();
}

function redrawn(round) {
  if (!said.drawn) Object.assign(said, { drawn: round, unconfirmed: !checked?.settled, answers: [] });
  // A tap on the picture is about the picture, whatever has been typed since.
  said.about = log.value;
  check({ reveal: false });
}

/** A link's rules become the table's. One that has none is judged without the table's, as its sender saw it. */
async function openAddress() {
  try {
    const { text, rules, answers, unconfirmed } = await linkedRecord();
    put(text, isOwn && log.value === text, { ...nothingSaid(text), answers, unconfirmed });
    showRules(rules);
    [borrowed, yielding] = [!Object.keys(rules).length, false];
    if (!borrowed) keepRules();
  } catch (problem) {
    return showErrors(problem.errors ?? [{ message: words.brokenLink }]);
  }
  said.about = log.value;
  addressed = input();
  await check({ keepAddress: true });
}

function open() {
  if (kept) log.value = kept.text;
  showErrors([]);
  if (fragment().has("log") && recordIn(location.hash) !== kept?.address) return openAddress();
  if (fragment().has("log") && kept.isAddressed) return isOwn || said.drawn ? check({ keepAddress: true }) : openAddress();
  if (said.drawn && said.about === log.value && hasMoves(said.drawn)) return check();
  if ("startsDrawing" in byId("check").dataset) return startDrawing();
  draw();
}

startPicture(redrawn);
log.addEventListener("input", () => {
  isOwn = true;
  returnRules();
  followEdit();
  draw();
});
byId("restore").firstElementChild.addEventListener("click", bringBack);
byId("check").addEventListener("submit", (event) => {
  event.preventDefault();
  const [, pasted] = log.value.trim().match(/^https?:[^\s#]*(#(?:\S*&)?log=\S+)$/) ?? [];
  if (pasted) {
    history.replaceState(null, "", pasted);
    return openAddress();
  }
  if (said.drawn && !hasMoves(said.drawn) && log.value.trim()) said = nothingSaid(log.value);
  if (log.value.trim() || said.drawn) check();
  else log.focus();
});
onWayTapped(byId("ruling"));
byId("rules").addEventListener("input", ({ target }) => {
  [yielding, borrowed] = [false, false];
  if ((said.drawn || target === byId("rules")) && said.about === log.value) check({ reveal: false });
  else draw();
});
byId("ruling").addEventListener("click", ({ target }) => {
  const ids = target.closest("[data-answers]")?.dataset.answers;
  // Only what is on the screen can be confirmed.
  if (ids && asked === checked?.input && same(checked.input, input())) answer(ids.split(" "));
});
byId("ruling").addEventListener("change", ({ target }) => {
  if (target.matches("[data-choice]")) answer([target.value], [...target.options].map(({ value }) => value));
});
byId("move-dialog").addEventListener("close", revealAnswer);
byId("draw")?.addEventListener("click", startDrawing);
onFile(byId("file"), (file) => attempt(byId("problem"), () => openFile(file)));
for (const button of document.querySelectorAll("[data-sample]")) button.addEventListener("click", () => checkAnew(button.dataset.sample));
byId("save")?.addEventListener("click", () => attempt(byId("save-problem"), save));
addEventListener("hashchange", ({ oldURL }) => {
  if (fragment().has("log") && recordIn(location.hash) !== recordIn(new URL(oldURL).hash)) openAddress();
});
open();
