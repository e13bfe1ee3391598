// A round as the picture holds it: a log whose moves have the words that were not understood in among them.
// These functions change it in place, and know no rule of the game.

import { say, words } from "./common.js";

const MOST_SEATS = 4;
const BY_PLAYER = ["deal", "held", "scores", "left", "cards_left", "totals"];
const OF_PLAYERS = ["player", "players", "places", "frozen", "winners", "leader", "out", "passed", "instant_win", "blamed", "from", "to"];

export const isMove = (item) => Boolean(item.cards?.length || item.pass || item.leave || item.all_pass);
export const hasMoves = ({ log }) => log.hands.some((hand) => hand.moves.some(isMove));
export const hasRoom = ({ log }) => log.players.length < MOST_SEATS;
export const logOf = ({ log }) => ({ ...log, hands: log.hands.map((hand) => ({ ...hand, moves: hand.moves.filter(isMove) })) });

/** From the server's picture. */
export function roundOf({ log, you, words: unread }) {
  const hands = log.hands.map((hand) => ({ ...hand, moves: [...(hand.moves ?? [])] }));
  for (const { hand, moves, ...rest } of [...unread].reverse()) hands[Math.min(hand, hands.length) - 1].moves.splice(moves, 0, { words: rest });
  return { log: { ...log, hands }, you };
}

export function emptyRound() {
  const players = [1, 2, 3].map((number) => say(words.playerNumber, { number }));
  const start = { mid_hand: true };
  return { log: { ruleset: { extends: "standard", target: null }, players, passes: "omitted", seating: "unknown", start, hands: [{ moves: [] }] }, you: null };
}

export function addPlayer({ log }, name) {
  for (let number = log.players.length + 1; !name || log.players.includes(name); number++) name = say(words.playerNumber, { number });
  log.players.push(name);
  return name;
}

/** The one after whoever moved last before this place. */
export function nextPlayer({ log }, moves, at) {
  const last = moves.slice(0, at).filter((item) => item.player).at(-1);
  return log.players[(log.players.indexOf(last?.player) + 1) % log.players.length];
}

function renamed(value, key, from, to) {
  const name = (each) => (each === from ? to : each);
  if (BY_PLAYER.includes(key)) return Object.fromEntries(Object.entries(value).map(([player, inner]) => [name(player), inner]));
  if (OF_PLAYERS.includes(key)) return Array.isArray(value) ? [...new Set(value.map(name))] : name(value);
  if (Array.isArray(value)) return value.map((inner) => renamed(inner, null, from, to));
  if (value?.constructor !== Object || key === "ruleset") return value;
  return Object.fromEntries(Object.entries(value).map(([inner, part]) => [inner, renamed(part, inner, from, to)]));
}

/** To another player's name, it makes the two one. */
export function rename(round, from, to) {
  const merges = round.log.players.includes(to);
  round.log = renamed(round.log, null, from, to);
  if (round.you === from && !merges) round.you = null;
  if (round.log.players.length < 2) addPlayer(round);
}

export const isIdle = ({ log }, name) => log.players.length > 2 && !JSON.stringify({ ...log, players: null }).includes(JSON.stringify(name));

export function swap(list, at, other) {
  [list[at], list[other]] = [list[other], list[at]];
}
