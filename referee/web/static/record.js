// The Record page.

import { agreed, byId, cards, el, ledger, points, say, standing, words } from "./common.js";
import { keepGame } from "./game.js";
import { picker } from "./picker.js";
import { eventOf, eventsOf, firstWaiting, handsOf, playedIn, remove, restore } from "./record-events.js";
import { redraw } from "./taps.js";

const OF_NOBODY = ["next", "cancel"];
const MOST_HANDED_OVER = 5;
// The player who was tapped; and an earlier hand whose leftovers are being entered.
let [chosen, earlier] = [null, null];

const faultKey = (finding) => `${finding.hand}/${finding.move}/${finding.code}/${finding.player}`;
const placed = (events) => (firstWaiting(events) < 0 ? events : events.slice(0, firstWaiting(events)));
const isCurrent = (game) => game.ruled && firstWaiting(game.events) < 0;
// It stands at a hand's first move, though some later move brought it to light.
const isFoundLater = ({ code }) => code === "instant_win_ignored";
const unanswered = ({ events, kept, report }) => report.findings.filter((finding) => !(events[eventOf(events, finding)]?.kept || kept.includes(faultKey(finding))));

/** The hand whose leftovers the picker is for, if any. A game is `over` while its last hand is known to be. */
function scoring(game) {
  const hand = earlier ?? (game.over && game.report.hands.length);
  return game.report.hands[hand - 1]?.to_enter ? hand : null;
}

const cardsToEnter = ({ report }, hand, name) => new Map(Object.entries(report.hands[hand - 1].to_enter ?? {})).get(name) ?? 0;
const isEntered = (events, hand, name) => Object.keys(handsOf(events)[hand - 1].deal ?? {}).includes(name);

/** Lets the first waiting tap into the log, if the referee has said enough. Returns whether it did. */
function release({ events, report }) {
  const event = events[firstWaiting(events)];
  if (!event || (report.complete && !["next", "left"].includes(event.kind))) return false;
  if (event.player === null) event.player = report.position?.turn ?? null;
  event.waiting = event.player === null;
  return !event.waiting;
}

function refuseIfWaiting({ events }) {
  if (firstWaiting(events) >= 0) throw { errors: [{ message: words.whoMoved }] };
}

const page = {
  name: "record",
  from(log, unwritten) {
    chosen = earlier = null;
    pack.show([]);
    return { events: eventsOf(log.hands, Array.isArray(unwritten) ? unwritten.map(Object) : []), kept: [] };
  },
  unwritten(game) {
    refuseIfWaiting(game);
    return unanswered(game).slice(-MOST_HANDED_OVER).map(({ code, hand, move }) => ({ code, hand, move }));
  },
  hands: ({ events }) => (placed(events).length ? handsOf(placed(events)) : []),
  hasMoreThanItsLog: ({ events }) => firstWaiting(events) >= 0,
  suits: (item) => item.moves > 0 && item.players.length <= 4,
  ruled(game) {
    game.over = game.report.complete && firstWaiting(game.events) < 0;
    return release(game);
  },
  finish(game) {
    refuseIfWaiting(game);
    if (game.events.at(-1)?.kind === "next") change(({ events }) => events.pop());
  },
  draw,
};

const change = (edit) => keeper.change((game) => ((game.over = false), edit(game)));

function status(game) {
  const { position, hands, ending } = game.report;
  if (scoring(game) && chosen) return say(words.pickLeft, { player: chosen, picked: pack.picked().length, count: cardsToEnter(game, scoring(game), chosen) });
  if (earlier) return words.showLeft;
  if (game.over) {
    if (hands.at(-1).cancelled) return words.handCancelled;
    return `${say(words.handOver, { places: hands.at(-1).places.join(", ") })} ${scoring(game) ? words.showLeft : ending}`;
  }
  if (!game.ruled) return chosen ? say(words.tapped, { player: chosen }) : words.nextPlayer;
  if (!isCurrent(game)) return words.whoMoved;
  const player = chosen ?? position?.turn;
  return player ? say(!position || position.leading ? words.playerLeads : words.playerAnswers, { player }) : words.whoLeads;
}

function seatButton(game, name, stale) {
  const { position } = game.report;
  const count = stale || earlier ? null : position?.cards_left[name];
  const hand = scoring(game);
  const toEnter = hand && !isEntered(game.events, hand, name) && cardsToEnter(game, hand, name);
  const tap = () => {
    chosen = chosen === name ? null : name;
    keeper.draw();
  };
  const total = stale ? "…" : points(game.report.totals[name]);
  return el(
    "button",
    { "aria-pressed": String(name === (chosen ?? (game.ruled && !earlier && position?.turn))), click: tap },
    el("b", {}, name),
    el("span", {}, say(words.points, { points: total })),
    el("span", {}, count ? say(words.cardCount, { count }) : toEnter > 0 && say(words.toEnter, { count: toEnter })),
    el("span", { class: "tag" }, position && game.ruled && !earlier ? standing(position, name) : ""),
  );
}

const offer = (label, edit) => el("button", { click: () => change(edit) }, label);

function warningOf({ events, kept }, finding) {
  const at = eventOf(events, finding);
  const keep = () => (at < 0 ? kept.push(faultKey(finding)) : (events[at].kept = true));
  // Without its "next", a hand's moves would fall into the hand before.
  const removable = at >= 0 && !isFoundLater(finding) && (events[at].kind !== "next" || at === events.length - 1);
  return { message: finding.message, buttons: [removable && offer(words.takeBack, (game) => remove(game, at)), offer(words.keepIt, keep)] };
}

/** About the first tap that the referee cannot place. */
function question(game, at) {
  const { events, report } = game;
  const [event, hand] = [events[at], report.hands.length];
  const tap = event.kind === "cancel" ? words.handCancelled : moveText(handsOf([event])[0].moves[0] ?? {});
  const takeBack = offer(words.takeBack, () => remove(game, at));
  if (!report.complete) {
    const answers = game.table.players.map((name) => offer(name, () => Object.assign(event, { player: name, waiting: false })));
    return { message: say(words.whoseTap, { tap }), buttons: [...answers, takeBack] };
  }
  const mayHold = (name) => [null, name].includes(event.player) && !isEntered(placed(events), hand, name) && cardsToEnter(game, hand, name) === event.cards?.length;
  const asLeft = (player) => offer(say(words.leftWith, { player }), () => Object.assign(event, { kind: "left", hand, player, waiting: false }));
  const next = offer(words.nextHand, () => events.splice(at, 0, { kind: "next" }));
  return { message: say(words.afterTheEnd, { tap }), buttons: [...game.table.players.filter(mayHold).map(asLeft), next, takeBack] };
}

/** One at a time, so that its buttons are in sight. */
function warning(game) {
  const at = firstWaiting(game.events);
  const findings = unanswered(game).sort((one, other) => +isFoundLater(one) - +isFoundLater(other));
  const all = [...findings.map((finding) => warningOf(game, finding)), ...(at < 0 ? [] : [question(game, at)])];
  if (!all.length) return null;
  const more = all.length > 1 && el("small", {}, say(words.moreWarnings, { count: all.length - 1 }));
  return el("div", { class: "notice bad" }, el("p", { tabindex: 0 }, all[0].message), el("div", { class: "actions" }, all[0].buttons, more));
}

function turnTo(hand) {
  [chosen, earlier] = [null, hand];
  pack.show([]);
  keeper.draw();
  scrollTo(0, 0);
}

function unscoredNotices(game) {
  return game.report.unscored
    .filter((hand) => hand !== scoring(game) || earlier)
    .map((hand) => {
      const button = el("button", { click: () => turnTo(earlier === hand ? null : hand) }, earlier === hand ? words.later : words.enterLeft);
      const enter = game.report.hands[hand - 1].to_enter && el("div", { class: "actions" }, button);
      return el("div", { class: "notice" }, el("p", {}, say(enter ? words.handUnscored : words.handUnfinished, { hand })), enter);
    });
}

function moveText(move) {
  if (move.cards) return move.cards.map((code) => words.cards[code].rank + words.cards[code].suit).join(" ");
  return move.pass || move.all_pass ? words.pass : move.leave ? words.leaves : words.instantWin;
}

function drawMoves(game) {
  const [over, left, count] = [game.over && !earlier, scoring(game), pack.picked().length];
  const someone = chosen || (!left && (!game.ruled || game.report.position?.turn));
  byId("picker").hidden = byId("play").hidden = over && !left;
  byId("play").textContent = left ? words.cardsLeft : words.play;
  byId("play").disabled = !someone || count < (left ? Math.max(1, cardsToEnter(game, left, chosen)) : 1);
  byId("pass").hidden = over || Boolean(left);
  byId("next-hand").hidden = !over;
  byId("undo").disabled = !game.events.length || Boolean(earlier);
  byId("redo").hidden = !game.undone?.length || Boolean(earlier);
  byId("pass").disabled = byId("leave").disabled = byId("instant").disabled = over || !someone || Boolean(left);
  byId("extra").hidden = !game.report.has_an_extra_card;
  byId("extra").disabled = over || !someone || Boolean(left);
  byId("cancel").disabled = byId("abandon").disabled = over || Boolean(left);
}

function draw(game, stale) {
  if (earlier && game.ruled && !scoring(game)) earlier = null;
  const { position, hands } = game.report;
  const all = handsOf(game.events);
  const shown = all[(earlier ?? all.length) - 1];
  const lastPlay = shown.moves.findLast((move) => move.cards);
  const onTable = lastPlay && !earlier && !(game.ruled && (!position || position.leading));
  const owed = stale || earlier ? [] : ((game.over ? hands.at(-1).ledger : position?.ledger) ?? []);

  byId("hand-number").textContent = say(words.hand, { hand: earlier ?? all.length });
  redraw(byId("seats"), game.table.players.map((name) => seatButton(game, name, stale)));
  byId("status").textContent = status(game);
  redraw(byId("on-table"), [onTable && cards(lastPlay.cards)]);
  byId("owing").hidden = !owed.length || Boolean(scoring(game));
  byId("owing-title").textContent = game.over ? words.handScore : words.owedSoFar;
  redraw(byId("owed"), ledger(owed));
  // A warning is about the taps as they were ruled on, so it cannot be acted on once they have changed.
  byId("faults").disabled = !game.ruled;
  if (game.ruled || stale) redraw(byId("faults"), [game.ruled && warning(game)]);
  redraw(byId("unscored"), unscoredNotices(game));
  redraw(byId("history"), shown.moves.map((move) => el("li", {}, `${move.player ?? words.nextPlayer}: ${moveText(move)}`)));
  pack.show(pack.picked(), playedIn(shown));
  drawMoves(game);
}

function add(event) {
  keeper.change((game) => {
    const isLeft = event.kind === "left";
    const player = chosen ?? (isCurrent(game) ? game.report.position?.turn : null) ?? null;
    game.events.push({ ...event, ...(!OF_NOBODY.includes(event.kind) && { player }), waiting: !isLeft && !isCurrent(game) });
    [game.undone, game.over, chosen] = [[], game.over && isLeft, event.kind === "extra" ? chosen : null];
    pack.show([]);
  });
}

function play() {
  const [game, picked] = [keeper.game(), pack.picked()];
  const hand = scoring(game);
  add(hand ? { kind: "left", hand, cards: picked } : { kind: "play", cards: picked });
}

const pack = picker(byId("picker"), () => keeper.draw());
const keeper = keepGame(page);
const retrace = (edit) => change((game) => (edit(game), (chosen = null)));

byId("play").addEventListener("click", play);
for (const [id, kind] of Object.entries({ pass: "pass", leave: "leave", instant: "instant", extra: "extra", cancel: "cancel", "next-hand": "next" })) {
  byId(id).addEventListener("click", () => add({ kind }));
}
byId("abandon").addEventListener("click", async () => (await agreed(words.leaveHand, words.nextHand)) && add({ kind: "next" }));
byId("undo").addEventListener("click", () => retrace((game) => remove(game, game.events.length - 1)));
byId("redo").addEventListener("click", () => retrace(restore));
