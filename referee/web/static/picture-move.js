// The dialog in which one move of the picture is changed.

import { byId, card, el, say, words } from "./common.js";
import { picker, RANKS } from "./picker.js";
import { addMove, change, dropEmptyMoves, shownName } from "./picture.js";
import { addPlayer, hasRoom, isMove, nextPlayer, swap } from "./round.js";

const dialog = byId("move-dialog");
let round, hand, at;

const moves = () => round.log.hands[hand].moves;
const move = () => moves()[at];
const held = () => move().cards ?? [];
const player = () => move().player ?? nextPlayer(round, moves(), at);
const rankOf = (code) => words.cards[code].rank;
const suitOf = (code) => "SCDH".indexOf(code.at(-1));

function edit(action) {
  change(action);
  draw();
}

const become = (next) => edit(() => (moves()[at] = next));
const asPlay = (cards) => ({ player: player(), ...(move().cards ? move() : {}), cards });
const play = (cards) => become(asPlay([...cards].sort((a, b) => RANKS.indexOf(rankOf(a)) - RANKS.indexOf(rankOf(b)) || suitOf(a) - suitOf(b))));
const without = (index) => held().filter((_, other) => other !== index);

/** A card with its suit takes the place of one of that rank that has none. */
function pick(picked) {
  const added = picked.find((code) => !held().includes(code));
  if (added) play([...without(held().findIndex((code) => rankOf(code) === rankOf(added) && !/[SCDH]$/.test(code))), added]);
  else play(held().filter((code) => picked.includes(code) || !/[SCDH]$/.test(code)));
}

function toggle(mark) {
  if (mark in words.marks) return become({ ...asPlay(held()), [mark]: !move()[mark] });
  if (move()[mark]) return become(asPlay([]));
  become(mark === "pass" ? { player: player(), pass: true } : { all_pass: true });
}

const giveTo = (name) => (moves()[at] = move().all_pass ? { player: name, pass: true } : { ...move(), player: name });

function draw() {
  const chip = (name) => el("button", { "aria-pressed": String(name === move().player), click: () => edit(() => giveTo(name)) }, shownName(name));
  const another = hasRoom(round) && el("button", { "aria-label": words.addPlayer, click: () => edit(() => giveTo(addPlayer(round))) }, "+");
  const hadFocus = byId("move-player").contains(document.activeElement);
  byId("move-player").replaceChildren(...round.log.players.map(chip), another || "");
  if (hadFocus) byId("move-player").querySelector("[aria-pressed=true]").focus();
  for (const button of byId("move-kind").children) button.setAttribute("aria-pressed", Boolean(move()[button.dataset.mark]));
  const taken = held().map((code, index) => {
    const button = Object.assign(card(code, "button"), { onclick: () => play(without(index)) });
    button.setAttribute("aria-label", say(words.removeCard, { card: words.cards[code].label }));
    return button;
  });
  byId("move-cards").replaceChildren(taken.length ? el("span", { class: "cards" }, taken) : isMove(move()) ? words[move().leave ? "leaves" : "pass"] : words.tapCards);
  pack.show(held());
  byId("move-earlier").disabled = at === 0;
  byId("move-later").disabled = at === moves().length - 1;
  byId("move-next").disabled = !isMove(move());
}

export function editMove(...place) {
  [round, hand, at] = place;
  draw();
  if (!dialog.open) dialog.showModal();
}

const pack = picker(byId("move-picker"), pick);
byId("move-picker").querySelectorAll(".rank").forEach((column, index) => {
  const rank = RANKS[index];
  column.prepend(el("button", { class: "card any-suit", "aria-label": say(words.anySuit, { rank }), click: () => play([...held(), rank]) }, el("b", {}, rank)));
});
for (const button of byId("move-kind").children) button.addEventListener("click", () => toggle(button.dataset.mark));
for (const [id, step] of [["move-earlier", -1], ["move-later", 1]]) {
  byId(id).addEventListener("click", () => edit(() => swap(moves(), at, (at += step))));
}
byId("move-remove").addEventListener("click", () => {
  change(() => moves().splice(at, 1));
  dialog.close();
});
byId("move-next").addEventListener("click", () => addMove(hand, at + 1));
byId("move-done").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || dropEmptyMoves());
