// The Score sheet page. A row holds only what was tapped or typed; places that follow from it and all sums come from the server.

import { attempt, byId, call, el, ledger, points, same, say, words } from "./common.js";
import { keepGame } from "./game.js";
import { askWhoIsDealtIn } from "./sheet-dialogs.js";
import { facts } from "./sheet-facts.js";
import { blank, dealIn, dealtInto, hands, isBlank, markRefused, refusedIn, rowsOf, SEATS, typedFor, withTyped } from "./sheet-rows.js";
import { redraw } from "./taps.js";

const MOST_PLAYERS = document.querySelectorAll("[name=player]").length;
const isTyped = (game) => game.report.is_typed;
// Past four there is no room for a column each, so a row shows its own players.
const hasColumns = (game) => game.table.players.length <= SEATS.most;
const paragraphs = (list) => list.map((each) => el("p", {}, each.message));
// The last thing to be removed: where it was, and the rows before that. It can be put back until the next change.
let removal = null;

function removing(index, said, remove) {
  const { rows, next } = structuredClone(keeper.game());
  remove();
  removal = { index: Math.min(index, keeper.game().rows.length), said, before: { rows, next } };
  keeper.draw();
}

function undoNotice() {
  const undo = () => keeper.change((game) => (Object.assign(game, removal.before), (removal = null)));
  return el("div", { class: "notice fact", role: "status" }, removal.said, el("button", { click: undo }, words.putBack));
}

function editRow(index, edit) {
  removal = null;
  keeper.change((game) => {
    const { rows } = game;
    if (index >= rows.length) [rows[rows.length], game.next] = [blank(dealtInto(game, index)), null];
    edit(rows[Math.min(index, rows.length - 1)]);
    while (rows.length && isBlank(rows.at(-1))) game.next = rows.pop().players;
  });
}

function handAt(game, index, written) {
  const isJudged = game.ruled || same(written, game.judged?.[index]);
  const [row, players] = [game.rows[index], dealtInto(game, index)];
  const edit = (how) => editRow(index, how);
  const told = (pairs, template) => refusedIn(pairs).map(([player, typed]) => ({ message: say(template, { player, typed }) }));
  const findings = row && isJudged ? game.report.findings.filter((finding) => finding.hand === index + 1) : [];
  const deal = async () => {
    const chosen = await askWhoIsDealtIn(game.table.players, players);
    if (!chosen) return;
    const redeal = () => edit((r) => dealIn(r, chosen));
    if (row && players.some((name) => !chosen.includes(name))) removing(index, words.playersChanged, redeal);
    else redeal();
  };
  return {
    index,
    row,
    players,
    edit,
    faults: [...told(row?.counts, words.badCount), ...told(row?.scores, words.badScore), ...findings],
    result: row && isJudged ? game.report.hands[index] : null,
    isNewest: index === game.rows.length - 1,
    odd: game.report.notes.filter((note) => row && isJudged && note.code === "odd_hand" && note.hand === index + 1),
    isTyped: isTyped(game),
    isRefused: (key, name) => refusedIn(row?.[key]).some(([other]) => other === name),
    remove: () => removing(index, say(words.handRemoved, { hand: index + 1 }), () => keeper.change(({ rows }) => rows.splice(index, 1))),
    removeFact: (how) => removing(index, words.factRemoved, () => edit(how)),
    dealButton: game.table.players.length > SEATS.least && el("button", { id: `deal-${index}`, click: deal }, words.whoPlays),
  };
}

function placeButton(game, { index, row, result, edit, isNewest }, name, id) {
  const place = ((result ?? row)?.places ?? []).indexOf(name);
  const score = result?.scores && Object.hasOwn(result.scores, name) ? points(result.scores[name]) : "";
  const state = [place < 0 ? words.noPlace : words.places[place], score].filter(Boolean).join(", ");
  const tap = (r) => {
    if (r.places.includes(name)) r.places.splice(r.places.indexOf(name));
    else r.places.push(name);
  };
  const attributes = {
    id,
    class: `cell ${place < 0 ? "" : "placed"} ${place ? "" : "first"}`,
    "aria-label": say(words.tapPlace, { hand: index + 1, player: name, state }),
    click: () => (isNewest || !row?.places.includes(name) ? edit(tap) : removing(index, say(words.placesCleared, { hand: index + 1 }), () => edit(tap))),
  };
  return el("button", attributes, score, el("small", {}, place < 0 ? "" : words.places[place]));
}

/** A phone's number pad may have no minus, so there is a button for it. */
function scoreField({ index, row, edit, isRefused }, name, id) {
  const value = typedFor(row?.scores, name);
  const type = (text) => edit((r) => (r.scores = withTyped(r.scores, name, text)));
  const label = (template) => say(template, { hand: index + 1, player: name });
  const flip = () => {
    type(/^[-−]/.test(value) ? value.slice(1) : `-${value.replace("+", "")}`);
    byId(id).focus();
    byId(id).setSelectionRange(value.length + 1, value.length + 1);
  };
  const field = { id, value, inputmode: "numeric", maxlength: 11, autocomplete: "off", input: ({ target }) => type(target.value) };
  return [
    el("input", { ...field, "aria-label": label(words.typeScore), "aria-invalid": String(isRefused("scores", name)) }),
    el("button", { class: "sign", tabindex: -1, "aria-label": label(words.flipSign), click: flip }, "+/−"),
  ];
}

function cell(game, hand, name) {
  if (!hand.players.includes(name)) return el("td", { class: "sat-out" }, words.satOut);
  const id = `cell-${hand.index}-${game.table.players.indexOf(name)}`;
  const entry = hand.isTyped ? scoreField(hand, name, id) : placeButton(game, hand, name, id);
  return el("td", { class: !hasColumns(game) && "named" }, !hasColumns(game) && el("b", { class: "name" }, name), entry);
}

function body(game, hand, width) {
  const { index, row, result } = hand;
  const cells = (hasColumns(game) ? game.table.players : hand.players).map((name) => cell(game, hand, name));
  const notice = (name, look, ...said) => el("div", { id: `${name}-${index}`, class: `notice ${look}`, role: "status" }, ...said);
  const unscored = result && !result.scores && !hand.faults.length && say(words.notScored, { missing: result.lacks });
  const below = [
    ...(row ? facts(hand, game.report) : [el("div", { class: "fact" }, hand.dealButton)]),
    // Last, so that their coming and going moves nothing that is being filled in.
    hand.faults.length > 0 && notice("faults", "bad", paragraphs(hand.faults)),
    hand.odd.length > 0 && notice("odd", "", paragraphs(hand.odd)),
    row && el("p", { id: `unscored-${index}`, class: "unscored" }, unscored),
  ];
  return el(
    "tbody",
    { id: `hand-${index}` },
    el("tr", { id: `places-${index}` }, el("th", { scope: "row" }, index + 1), cells),
    removal?.index === index && el("tr", { id: "removed" }, el("td", { class: "facts", colspan: width + 1 }, undoNotice())),
    el("tr", { id: `facts-${index}` }, el("td", { class: "facts", colspan: width + 1 }, below)),
  );
}

function drawTable(game, stale) {
  const { players } = game.table;
  const width = Math.min(players.length, SEATS.most);
  const total = (name) => (stale ? "…" : points(game.report.totals[name]));
  const written = hands(game);
  const bodies = [...game.rows, null].map((_, index) => body(game, handAt(game, index, written[index]), width));
  const heads = hasColumns(game) ? players.map((name) => el("th", { scope: "col" }, name)) : el("th", { scope: "col", colspan: width }, words.dealtIn);
  const sums = hasColumns(game)
    ? players.map((name) => el("td", {}, total(name)))
    : el("td", { colspan: width }, el("dl", { class: "totals" }, players.map((name) => el("div", {}, el("dt", {}, name), el("dd", {}, total(name))))));
  redraw(byId("sheet"), [
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, words.handColumn), heads)),
    ...bodies,
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, game.report.unscored.length ? words.soFar : words.total), sums)),
  ]);
}

function draw(game, stale) {
  const { findings, notes, ending, settling, payments } = game.report;
  const unscored = stale ? [] : game.report.unscored;
  const remarks = notes.filter((note) => note.code !== "odd_hand");
  drawTable(game, stale);
  byId("how").textContent = isTyped(game) ? words.typeScores : words.tapPlaces;
  byId("status").textContent = unscored.length ? say(words.leftOut, { hands: unscored.join(", ") }) : stale ? "" : ending;
  for (const [id, list] of Object.entries({ faults: findings.filter((finding) => !finding.hand), remarks })) {
    byId(id).hidden = stale || !list.length;
    redraw(byId(id), paragraphs(list));
  }
  byId("stake").defaultValue = game.stakeAsTyped ?? "";
  redraw(byId("stake-problem"), [game.badStake && el("p", { class: "notice bad" }, game.badStake)]);
  // Out of sight but in their place, so that the buttons below stay under the finger.
  byId("payments").parentElement.classList.toggle("unseen", !game.ruled);
  byId("settling").textContent = (game.rows.length && settling) || "";
  redraw(byId("payments"), ledger(payments));
  byId("latecomer").hidden = game.table.players.length >= MOST_PLAYERS;
}

/** What is typed waits, like any tap, until the referee can read it. */
async function readStake(game) {
  while (game.stakeIsNew) {
    const text = game.stakeAsTyped;
    const read = text ? await call("/stake", text) : null;
    if (text !== game.stakeAsTyped) continue;
    Object.assign(game, { stakeIsNew: false, badStake: read?.detail, table: { ...game.table, stake: read?.errors ? null : read } });
  }
}

async function addPlayer(name, form) {
  const { table } = keeper.game();
  await call("/scoring", { ...table, players: [...table.players, name], hands: [] });
  removal = null;
  keeper.change((game) => {
    game.next = [...dealtInto(game, game.rows.length), name].slice(0, SEATS.most);
    game.rows.forEach((row, index) => (row.players = dealtInto(game, index)));
    game.table.players = [...game.table.players, name];
  });
  form.reset();
}

const keeper = keepGame({
  name: "sheet",
  from(log, next) {
    removal = null;
    byId("stake").form.reset();
    const dealtIn = Array.isArray(next) ? log.players.filter((_, seat) => next.includes(seat)).slice(0, SEATS.most) : [];
    return { rows: rowsOf(log), next: dealtIn.length < SEATS.least ? null : dealtIn, stakeAsTyped: log.stake && `${log.stake.amount} ${log.stake.unit ?? ""}`.trim() };
  },
  hands,
  suits: (item) => !item.moves,
  ruled: (game) => void (game.judged = structuredClone(hands(game))),
  refused: markRefused,
  unwritten: (game) => game.next?.map((name) => game.table.players.indexOf(name)) ?? null,
  prepare: readStake,
  draw,
});

for (const type of ["change", "submit"]) {
  byId("stake").form.addEventListener(type, (event) => {
    event.preventDefault();
    keeper.change((game) => Object.assign(game, { stakeAsTyped: byId("stake").value.trim(), stakeIsNew: true, badStake: null }));
  });
}
byId("newcomer").form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(byId("newcomer-problem"), () => addPlayer(byId("newcomer").value.trim(), event.target));
});
