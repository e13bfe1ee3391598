// The dialog for what is so of the picture's whole table: its players, their order, and how the record starts.

import { byId, el, say, words } from "./common.js";
import { change, shownName } from "./picture.js";
import { addPlayer, hasRoom, isIdle, rename, swap } from "./round.js";

const SWITCHES = {
  "seating-known": { on: (log) => log.seating !== "unknown", set: (log, on) => (log.seating = on ? "known" : "unknown") },
  "passes-recorded": { on: (log) => log.passes !== "omitted", set: (log, on) => (log.passes = on ? "recorded" : "omitted") },
  "from-the-deal": { on: (log) => !log.start, set: (log, on) => (log.start = on ? null : { mid_hand: true }) },
};
let round;

function edit(action) {
  change(action);
  draw();
}

function beforeTheRecord(seat, [key, label]) {
  const toggle = ({ log: { start, players } }) => {
    const [said, name] = [start[key] ?? [], players[seat]];
    start[key] = said.includes(name) ? said.filter((other) => other !== name) : [...said, name];
  };
  return el("button", { "aria-pressed": String(Boolean(round.log.start[key]?.includes(round.log.players[seat]))), click: () => edit(toggle) }, label);
}

function row(name, seat, players) {
  let called = name;
  // Drawing the rows again as the field loses focus would swallow the tap that left it.
  const retype = ({ target }) => {
    const typed = target.value.trim();
    if (!typed || round.log.players.includes(typed)) return (target.value = called);
    change(() => rename(round, called, typed));
    called = typed;
  };
  const merge = ({ target }) => edit(() => rename(round, called, round.log.players[target.value]));
  const others = players.map((other, at) => other !== name && el("option", { value: at }, shownName(other)));
  return el(
    "li",
    {},
    el(
      "div",
      { class: "with-button" },
      el("input", { value: name, maxlength: 80, "aria-label": say(words.nameOf, { number: seat + 1 }), change: retype }),
      el("button", { disabled: !seat, "aria-label": say(words.seatEarlier, { player: name }), click: () => edit(({ log }) => swap(log.players, seat, seat - 1)) }, "↑"),
      isIdle(round, name) && el("button", { "aria-label": say(words.removePlayer, { player: name }), click: () => edit(({ log }) => log.players.splice(seat, 1)) }, "✕"),
    ),
    el(
      "div",
      { class: "chips" },
      el("select", { "aria-label": `${name}: ${words.samePerson}`, change: merge }, el("option", { value: "" }, words.samePerson), others),
      round.log.start?.mid_hand ? Object.entries(words.before).map((each) => beforeTheRecord(seat, each)) : [],
    ),
  );
}

function draw() {
  byId("table-players").replaceChildren(...round.log.players.map(row));
  byId("table-add").hidden = !hasRoom(round);
  for (const [id, { on }] of Object.entries(SWITCHES)) byId(id).checked = on(round.log);
}

export function editTable(shown) {
  round = shown;
  draw();
  byId("table-dialog").showModal();
  // A name's field would otherwise take the focus, and bring up a phone's keyboard.
  byId("table-dialog").querySelector(".primary").focus();
}

byId("table-add").addEventListener("click", () => edit(addPlayer));
for (const [id, { set }] of Object.entries(SWITCHES)) byId(id).addEventListener("change", ({ target }) => edit(({ log }) => set(log, target.checked)));
