// The Record page keeps its taps as a list of events. One that is made before the referee has ruled on those before it
// is `waiting`, and stays out of the log until the referee has said that the hand goes on, and whose turn it is.
// So quick taps and taps made offline need no rules here. A `kept` event's fault has been seen.

const MOVES = ["play", "pass", "leave", "move"];

export const firstWaiting = (events) => events.findIndex((event) => event.waiting || event.player === null);
export const playedIn = (hand, name) => hand.moves.filter((move) => !name || move.player === name).flatMap((move) => move.cards ?? []);

/** With what they played, the cards that a player is left with are their deal. */
function showLeft(hand, { player, cards }) {
  hand.deal = { ...hand.deal, [player]: [...playedIn(hand, player), ...cards] };
}

export function handsOf(events) {
  const hands = [{ moves: [] }];
  for (const event of events) {
    const [{ kind, player, cards }, hand] = [event, hands.at(-1)];
    if (kind === "next") hands.push({ moves: [] });
    else if (kind === "cancel") hand.cancelled = true;
    else if (kind === "instant") hand.instant_win = player;
    else if (kind === "extra") hand.extra_card = player;
    else if (kind === "left") showLeft(hands[event.hand - 1] ?? hand, event);
    else if (kind === "given") Object.assign(hand, event.given);
    else hand.moves.push(event.move ?? (kind === "play" ? { player, cards } : { player, [kind]: true }));
  }
  return hands;
}

/** What this page does not record itself is kept as it was given. Its faults have been seen, but for the `unanswered`. */
export function eventsOf(hands, unanswered) {
  const given = (part) => Object.values(part).some((value) => value !== undefined) && { kind: "given", given: part };
  const events = hands.flatMap(({ players, moves = [], cancelled, instant_win: winner, ...rest }, index) => [
    index > 0 && { kind: "next" },
    given({ players }),
    ...moves.map((move) => ({ kind: "move", move })),
    winner && { kind: "instant", player: winner },
    given(rest),
    cancelled && { kind: "cancel" },
  ]);
  const made = events.filter(Boolean);
  const open = unanswered.map((finding) => eventOf(made, finding));
  return made.map((event, index) => ({ ...event, kept: !open.includes(index) }));
}

/** The index of the tap that a finding is about, or −1. */
export function eventOf(events, { code, hand, move }) {
  let [at, moves] = [1, 0];
  const kind = { match_over: "next", false_instant_win: "instant", bad_deal: "left" }[code];
  const fits = events.map((event) => {
    if (event.kind === "next") at += 1;
    if ((event.hand ?? at) !== hand) return false;
    return move ? MOVES.includes(event.kind) && ++moves === move : event.kind === kind;
  });
  return fits.lastIndexOf(true);
}

export function remove(game, index) {
  game.undone = [...(game.undone ?? []), { index, event: game.events.splice(index, 1)[0] }];
}

export function restore(game) {
  const { index, event } = game.undone.pop();
  game.events.splice(index, 0, event);
}
