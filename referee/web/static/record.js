// The Record page. Taps are kept as a list of events. One made "for whoever's turn it is" waits for the
// server to name that player, so quick taps and taps made offline need no rules here.

import { byId, cards, el, ledger, points, say, standing, words } from "./common.js";
import { keepGame } from "./game.js";
import { picker } from "./picker.js";

let chosen = null;

const unnamed = (game) => game.events.findIndex((event) => event.player === null);
const faultKey = (finding) => `${finding.hand}/${finding.move}/${finding.code}/${finding.player}`;
const playedIn = (hand, name) => hand.moves.filter((move) => !name || move.player === name).flatMap((move) => move.cards ?? []);

function handsOf(events) {
  const hands = [{ moves: [] }];
  for (const { kind, player, cards } of events) {
    const hand = hands.at(-1);
    if (kind === "next") hands.push({ moves: [] });
    else if (kind === "cancel") hand.cancelled = true;
    else if (kind === "instant") hand.instant_win = player;
    else if (kind === "left") hand.deal = { ...hand.deal, [player]: [...playedIn(hand, player), ...cards] };
    else hand.moves.push(kind === "play" ? { player, cards } : { player, [kind]: true });
  }
  return hands;
}

function hands(game) {
  return handsOf(unnamed(game) < 0 ? game.events : game.events.slice(0, unnamed(game)));
}

function ruled(game) {
  const turn = game.report.position?.turn;
  if (unnamed(game) < 0 || !turn) return false;
  game.events[unnamed(game)].player = turn;
  return true;
}

function finish(game, log) {
  if (unnamed(game) >= 0) throw { errors: [{ message: words.whoMoved }] };
  if (game.events.at(-1)?.kind === "next" || !game.events.length) log.hands.pop();
}

function status(game, over) {
  const { position, hands, match_over: matchOver, ruleset } = game.report;
  const result = hands.at(-1);
  if (!game.ruled) return chosen ? say(words.playerAnswers, { player: chosen }) : words.nextPlayer;
  if (unnamed(game) >= 0) return words.whoMoved;
  if (over && result.cancelled) return words.handCancelled;
  if (over) {
    const hasEnd = ruleset.target || ruleset.hand_limit;
    const more = !result.scores ? words.showLeft : matchOver && hasEnd ? say(words.matchOver, { players: game.report.winners.join(", ") }) : "";
    return `${say(words.handOver, { places: result.places.join(", ") })} ${more}`;
  }
  const player = chosen ?? position.turn;
  return player ? say(position.leading ? words.playerLeads : words.playerAnswers, { player }) : words.whoLeads;
}

function seatButton(game, name) {
  const { position, totals } = game.report;
  const count = position?.cards_left[name];
  const active = name === (chosen ?? (game.ruled && position?.turn));
  const tap = () => {
    if (game.ruled && unnamed(game) >= 0) return keeper.change(() => (game.events[unnamed(game)].player = name));
    chosen = chosen === name ? null : name;
    keeper.draw();
  };
  return el(
    "button",
    { "aria-pressed": String(active), click: tap },
    el("b", {}, name),
    el("span", {}, say(words.points, { points: points(totals[name]) })),
    el("span", {}, count ? say(words.cardCount, { count }) : ""),
    el("span", { class: "tag" }, position && game.ruled ? standing(position, name) : ""),
  );
}

function draw(game) {
  const { position, findings, complete } = game.report;
  const all = handsOf(game.events);
  const over = game.ruled && complete;
  const unscored = over && !game.report.hands.at(-1).scores;
  const someone = chosen || !game.ruled || position?.turn;
  const lastPlay = all.at(-1).moves.findLast((move) => move.cards);
  const faults = game.ruled ? findings.filter((finding) => !game.kept.includes(faultKey(finding))) : [];
  const focused = [...byId("seats").children].indexOf(document.activeElement);

  byId("heading").textContent = say(words.hand, { hand: all.length });
  byId("seats").replaceChildren(...game.table.players.map((name) => seatButton(game, name)));
  byId("seats").children[focused]?.focus();
  byId("status").textContent = status(game, over);
  byId("on-table").replaceChildren(lastPlay && !over && !(game.ruled && position.leading) ? cards(lastPlay.cards) : "");
  byId("owed").replaceChildren(...ledger(position?.ledger));
  byId("owing").hidden = !position?.ledger?.length;
  byId("warning").hidden = !faults.length;
  byId("faults").replaceChildren(...faults.map((finding) => el("p", {}, finding.message)));
  byId("history").replaceChildren(...all.at(-1).moves.map(moveItem));
  pack.show(pack.picked(), playedIn(all.at(-1)));
  byId("picker").hidden = byId("play").hidden = over && !unscored;
  byId("play").textContent = over ? words.cardsLeft : words.play;
  byId("play").dataset.kind = over ? "left" : "play";
  byId("play").disabled = !someone || !pack.picked().length;
  byId("pass").hidden = over;
  byId("next-hand").hidden = !over && byId("connection").hidden;
  byId("undo").disabled = !game.events.length;
  byId("pass").disabled = byId("leave").disabled = byId("instant").disabled = over || !someone;
  byId("cancel").disabled = over;
}

function moveItem(move) {
  const did = move.cards?.map((code) => words.cards[code].rank + words.cards[code].suit).join(" ");
  return el("li", {}, `${move.player ?? words.nextPlayer}: ${did ?? (move.pass ? words.pass : words.leaves)}`);
}

function add(event) {
  keeper.change((game) => {
    const turn = game.ruled ? game.report.position?.turn : null;
    game.events.push(["next", "cancel"].includes(event.kind) ? event : { ...event, player: chosen ?? turn ?? null });
    chosen = null;
    pack.show([]);
  });
}

function undo() {
  keeper.change((game) => {
    game.events.pop();
    const all = handsOf(game.events);
    const stands = ([hand, move]) => +hand < all.length || (+hand === all.length && +move <= all.at(-1).moves.length);
    game.kept = game.kept.filter((key) => stands(key.split("/")));
    chosen = null;
  });
}

const pack = picker(byId("picker"), () => keeper.draw());
const keeper = keepGame("referee.record", { fresh: { events: [], kept: [] }, hands, ruled, finish, draw });

byId("play").addEventListener("click", () => add({ kind: byId("play").dataset.kind, cards: pack.picked() }));
for (const [id, kind] of Object.entries({ pass: "pass", leave: "leave", instant: "instant", cancel: "cancel", "next-hand": "next" })) {
  byId(id).addEventListener("click", () => add({ kind }));
}
byId("undo").addEventListener("click", undo);
byId("take-back").addEventListener("click", undo);
byId("keep").addEventListener("click", () => keeper.change((game) => (game.kept = game.report.findings.map(faultKey))));
