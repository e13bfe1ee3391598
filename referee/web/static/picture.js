// Draws who played what, and lets it be changed by tapping. Whoever shows it is told of each change.

import { byId, cards, el, say, words } from "./common.js";
import { editMove } from "./picture-move.js";
import { editTable } from "./picture-table.js";
import { addPlayer, hasRoom, isMove, nextPlayer } from "./round.js";

const MOST_UNDONE = 50;
let [round, faults, earlier] = [null, [], []];
let onChange;

export const shownName = (name) => (name === round.you ? words.you : name);

/** Makes a change that can be undone. */
export function change(edit) {
  earlier = [...earlier, JSON.stringify(round)].slice(-MOST_UNDONE);
  edit(round);
  changed();
}

function changed() {
  faults = [];
  draw();
  onChange(round);
}

function moveButton(item, hand, at, faulty) {
  const did = item.cards ? cards(item.cards) : el("span", { class: "did" }, item.leave ? words.leaves : words.pass);
  const marks = Object.keys(words.marks).filter((mark) => item[mark]);
  return el(
    "button",
    { class: faulty ? "move faulty" : "move", click: () => editMove(round, hand, at) },
    el("span", { class: "who" }, item.all_pass ? words.everyone : shownName(item.player)),
    did,
    marks.map((mark) => el("span", { class: "badge" }, words.marks[mark])),
    faulty && el("span", { class: "flag", role: "img", "aria-label": words.fault }, "✕"),
  );
}

function makeAMove(hand, at) {
  change(({ log }) => {
    const { moves } = log.hands[hand];
    const { player, cards: spotted, passes } = moves[at].words;
    const known = log.players.includes(player) ? player : player && hasRoom(round) && addPlayer(round, player);
    moves[at] = { player: known || nextPlayer(round, moves, at), ...(passes ? { pass: true } : { cards: spotted }) };
  });
  editMove(round, hand, at);
}

function wordsRow(item, hand, at) {
  const dismiss = () => change(({ log }) => log.hands[hand].moves.splice(at, 1));
  return [
    el("span", {}, el("mark", {}, item.words.text)),
    el("button", { click: () => makeAMove(hand, at) }, `+ ${words.makeAMove}`),
    el("button", { "aria-label": words.dismiss, title: words.dismiss, click: dismiss }, "✕"),
  ];
}

function drawnHand({ moves }, hand) {
  let number = 0;
  const rows = moves.map((item, at) => {
    if (item.words) return el("li", { class: "words" }, wordsRow(item, hand, at));
    if (isMove(item)) number += 1;
    return el("li", {}, moveButton(item, hand, at, isMove(item) && faults.some(([h, move]) => h === hand + 1 && move === number)));
  });
  return [round.log.hands.length > 1 && el("h3", {}, say(words.hand, { hand: hand + 1 })), el("ol", {}, rows)];
}

function before() {
  const said = Object.entries(words.before).filter(([key]) => round.log.start?.[key]?.length);
  return said.map(([key, label]) => el("h3", {}, `${label}: ${round.log.start[key].map(shownName).join(", ")}`));
}

function draw() {
  byId("picture").hidden = !round;
  byId("undo-edit").hidden = !earlier.length;
  if (!round) return;
  const buttons = () => [...byId("drawn").querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  byId("drawn").replaceChildren(...before(), ...round.log.hands.flatMap(drawnHand).filter(Boolean));
  buttons()[Math.min(focused, buttons().length - 1)]?.focus({ preventScroll: true });
}

export function addMove(hand = round.log.hands.length - 1, at = round.log.hands[hand].moves.length) {
  const { moves } = round.log.hands[hand];
  moves.splice(at, 0, { player: nextPlayer(round, moves, at), cards: [] });
  editMove(round, hand, at);
}

/** Moves that were begun and left with no cards. */
export function dropEmptyMoves() {
  for (const hand of round?.log.hands ?? []) hand.moves = hand.moves.filter((item) => item.words || isMove(item));
  draw();
}

export function showRound(next) {
  if (next !== round) [round, earlier] = [next, []];
  draw();
}

/** Each is a hand and a move, counted from 1. They are drawn as faults only where the ruling is `firm`. */
export function showFaults(found, firm) {
  faults = found;
  byId("picture").classList.toggle("firm", firm);
  draw();
  const [box, first] = [byId("drawn"), byId("drawn").querySelector(".faulty")];
  if (first) box.scrollTop += Math.max(0, first.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom);
}

export function startPicture(listener) {
  onChange = listener;
  byId("add-move").addEventListener("click", () => addMove());
  byId("edit-table").addEventListener("click", () => editTable(round));
  byId("undo-edit").addEventListener("click", () => {
    Object.assign(round, JSON.parse(earlier.pop()));
    dropEmptyMoves();
    changed();
  });
}
