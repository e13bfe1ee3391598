// The Record page.

import { agreed, byId, cards, el, ledger, points, say, standing, words } from "./common.js";
import { keepGame } from "./game.js";
import { totalOf, unscoredHands } from "./game-saving.js";
import { picker } from "./picker.js";
import { eventOf, eventsOf, handsOf, playedIn, remove, restore, unnamed } from "./record-events.js";
import { redraw } from "./taps.js";

const HAND_SIZE = 13;
// The player who was tapped; and an earlier hand whose leftovers are being entered.
let [chosen, earlier] = [null, null];

const faultKey = (finding) => `${finding.hand}/${finding.move}/${finding.code}/${finding.player}`;
const named = (events) => (unnamed(events) < 0 ? events : events.slice(0, unnamed(events)));
const isOver = (game) => game.ruled && game.report.complete && unnamed(game.events) < 0;
const playedOut = ({ unchecked }, hand) => !unchecked.some((gap) => gap.code === "moves_missing" && gap.hands.includes(hand));

/** The hand whose leftovers the picker is for, if any. */
function scoring(game) {
  const hand = earlier ?? (isOver(game) && game.report.hands.length);
  return hand && unscoredHands(game.report).includes(hand) && playedOut(game.report, hand) ? hand : null;
}

function cardsToShow(game, name) {
  const { players } = game.report.hands[scoring(game) - 1];
  const dealt = game.report.ruleset.deal_size?.[(players ?? game.table.players).length] ?? HAND_SIZE;
  return dealt - playedIn(handsOf(game.events)[scoring(game) - 1], name).length;
}

const page = {
  from(log) {
    chosen = earlier = null;
    pack.show([]);
    return { events: eventsOf(log.hands), kept: [] };
  },
  hands: ({ events }) => (named(events).length ? handsOf(named(events)) : []),
  suits: (item) => item.moves > 0 && item.players.length <= 4,
  ruled({ events, report }) {
    if (unnamed(events) < 0 || !report.position?.turn) return false;
    events[unnamed(events)].player = report.position.turn;
    return true;
  },
  finish({ events }) {
    if (unnamed(events) >= 0) throw { errors: [{ message: words.whoMoved }] };
    if (events.at(-1)?.kind === "next") keeper.change(() => events.pop());
  },
  draw,
};

function status(game) {
  const { position, hands, match_over: matchOver, ruleset, winners } = game.report;
  if (scoring(game) && chosen) return say(words.pickLeft, { player: chosen, picked: pack.picked().length, count: cardsToShow(game, chosen) });
  if (earlier) return words.showLeft;
  if (!game.ruled) return chosen ? say(words.playerAnswers, { player: chosen }) : words.nextPlayer;
  if (unnamed(game.events) >= 0) return words.whoMoved;
  if (isOver(game)) {
    if (hands.at(-1).cancelled) return words.handCancelled;
    const won = matchOver && (ruleset.target || ruleset.hand_limit) && winners.length;
    const more = scoring(game) ? words.showLeft : won ? say(words.matchOver, { players: winners.join(", ") }) : "";
    return `${say(words.handOver, { places: hands.at(-1).places.join(", ") })} ${more}`;
  }
  const player = chosen ?? position?.turn;
  return player ? say(!position || position.leading ? words.playerLeads : words.playerAnswers, { player }) : words.whoLeads;
}

function seatButton(game, name, stale) {
  const { position } = game.report;
  const count = stale || earlier ? null : position?.cards_left[name];
  const toEnter = scoring(game) && !Object.keys(handsOf(game.events)[scoring(game) - 1].deal ?? {}).includes(name) && cardsToShow(game, name);
  const tap = () => {
    chosen = chosen === name ? null : name;
    keeper.draw();
  };
  const total = stale ? "…" : points(totalOf(game, name));
  return el(
    "button",
    { "aria-pressed": String(name === (chosen ?? (game.ruled && !earlier && position?.turn))), click: tap },
    el("b", {}, name),
    el("span", {}, say(words.points, { points: total })),
    el("span", {}, count ? say(words.cardCount, { count }) : toEnter > 0 && say(words.toEnter, { count: toEnter })),
    el("span", { class: "tag" }, position && game.ruled && !earlier ? standing(position, name) : ""),
  );
}

const offer = (label, edit) => el("button", { click: () => keeper.change(edit) }, label);
const warning = (message, ...buttons) => el("div", { class: "notice bad" }, el("p", {}, message), el("div", { class: "actions" }, buttons));

function warnings(game) {
  const { events, kept, report } = game;
  const faults = report.findings.filter((finding) => !(events[eventOf(events, finding)]?.kept || kept.includes(faultKey(finding))));
  const shown = faults.map((finding) => {
    const at = eventOf(events, finding);
    const keep = () => (at < 0 ? kept.push(faultKey(finding)) : (events[at].kept = true));
    // Without its "next", a hand's moves would fall into the hand before.
    const removable = at >= 0 && (events[at].kind !== "next" || at === events.length - 1);
    return warning(finding.message, removable && offer(words.takeBack, () => remove(game, at)), offer(words.keepIt, keep));
  });
  const at = unnamed(events);
  if (at < 0) return shown;
  const answers = report.complete
    ? [offer(words.nextHand, () => events.splice(at, 0, { kind: "next" }))]
    : game.table.players.map((name) => offer(name, () => (events[at].player = name)));
  const tap = moveText(handsOf([events[at]])[0].moves[0] ?? {});
  return [...shown, warning(say(report.complete ? words.afterTheEnd : words.whoseTap, { tap }), ...answers, offer(words.takeBack, () => remove(game, at)))];
}

function turnTo(hand) {
  [chosen, earlier] = [null, hand];
  pack.show([]);
  keeper.draw();
  scrollTo(0, 0);
}

function unscoredNotices(game) {
  return unscoredHands(game.report)
    .filter((hand) => hand !== scoring(game) || earlier)
    .map((hand) => {
      const button = el("button", { click: () => turnTo(earlier === hand ? null : hand) }, earlier === hand ? words.later : words.enterLeft);
      const enter = playedOut(game.report, hand) && el("div", { class: "actions" }, button);
      return el("div", { class: "notice" }, el("p", {}, say(enter ? words.handUnscored : words.handUnfinished, { hand })), enter);
    });
}

function moveText(move) {
  if (move.cards) return move.cards.map((code) => words.cards[code].rank + words.cards[code].suit).join(" ");
  return move.pass || move.all_pass ? words.pass : move.leave ? words.leaves : words.instantWin;
}

function drawMoves(game) {
  const [over, left, count] = [isOver(game) && !earlier, scoring(game), pack.picked().length];
  const someone = chosen || (!left && (!game.ruled || game.report.position?.turn));
  byId("picker").hidden = byId("play").hidden = over && !left;
  byId("play").textContent = left ? words.cardsLeft : words.play;
  byId("play").disabled = !someone || count < (left ? Math.max(1, cardsToShow(game, chosen)) : 1);
  byId("pass").hidden = over || Boolean(left);
  byId("next-hand").hidden = !over;
  byId("undo").disabled = !game.events.length || Boolean(earlier);
  byId("redo").hidden = !game.undone?.length || Boolean(earlier);
  byId("pass").disabled = byId("leave").disabled = byId("instant").disabled = over || !someone || Boolean(left);
  byId("cancel").disabled = byId("abandon").disabled = over || Boolean(left);
}

function draw(game, stale) {
  if (earlier && game.ruled && !scoring(game)) earlier = null;
  const { position, hands } = game.report;
  const all = handsOf(game.events);
  const shown = all[(earlier ?? all.length) - 1];
  const lastPlay = shown.moves.findLast((move) => move.cards);
  const onTable = lastPlay && !earlier && !(game.ruled && (!position || position.leading));
  const owed = stale || earlier ? [] : ((isOver(game) ? hands.at(-1).ledger : position?.ledger) ?? []);

  byId("heading").textContent = byId("game").hidden ? words.recordGame : say(words.hand, { hand: earlier ?? all.length });
  redraw(byId("seats"), game.table.players.map((name) => seatButton(game, name, stale)));
  byId("status").textContent = status(game);
  redraw(byId("on-table"), [onTable && cards(lastPlay.cards)]);
  byId("owing").hidden = !owed.length || Boolean(scoring(game));
  byId("owing-title").textContent = isOver(game) ? words.handScore : words.owedSoFar;
  redraw(byId("owed"), ledger(owed));
  // A warning is about the taps as they were ruled on, so it cannot be acted on once they have changed.
  byId("faults").disabled = !game.ruled;
  if (game.ruled || stale) redraw(byId("faults"), game.ruled ? warnings(game) : []);
  redraw(byId("unscored"), unscoredNotices(game));
  redraw(byId("history"), shown.moves.map((move) => el("li", {}, `${move.player ?? words.nextPlayer}: ${moveText(move)}`)));
  pack.show(pack.picked(), playedIn(shown));
  drawMoves(game);
}

function add(event) {
  keeper.change((game) => {
    const turn = game.ruled && unnamed(game.events) < 0 ? game.report.position?.turn : null;
    game.events.push(["next", "cancel"].includes(event.kind) ? event : { ...event, player: chosen ?? turn ?? null });
    [game.undone, chosen] = [[], null];
    pack.show([]);
  });
}

function play() {
  const [game, picked] = [keeper.game(), pack.picked()];
  const hand = scoring(game);
  add(hand ? { kind: "left", hand, cards: picked } : { kind: "play", cards: picked });
}

const pack = picker(byId("picker"), () => keeper.draw());
const keeper = keepGame("referee.record", page);
const retrace = (edit) => keeper.change((game) => (edit(game), (chosen = null)));

byId("play").addEventListener("click", play);
for (const [id, kind] of Object.entries({ pass: "pass", leave: "leave", instant: "instant", cancel: "cancel", "next-hand": "next" })) {
  byId(id).addEventListener("click", () => add({ kind }));
}
byId("abandon").addEventListener("click", async () => (await agreed(words.leaveHand, words.nextHand)) && add({ kind: "next" }));
byId("undo").addEventListener("click", () => retrace((game) => remove(game, game.events.length - 1)));
byId("redo").addEventListener("click", () => retrace(restore));
