// The rows of the Score sheet page, and the hands of a log that they stand for.
// A row that an earlier release kept has no `players`, `scores`, `onThree` or `blamed`.
// One that came from a table has, as `rest`, whatever this page does not record.

import { same } from "./common.js";

export const SEATS = { least: 2, most: 4 };
export const blank = (players) => ({ players, places: [], chops: [], left: [], frozen: [], counts: [], scores: [], instant: false });
const isSet = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
export const isBlank = ({ players: _players, ...noted }) => !Object.values(noted).some(isSet);

/** For the row after the last, those who were chosen for it, or else the same again. */
export function dealtInto({ table, rows, next }, index) {
  const players = index < rows.length ? rows[index].players : (next ?? rows.at(-1)?.players);
  return players ?? table.players.slice(0, SEATS.most);
}

/** What was noted of anyone else goes. */
export function dealIn(row, players) {
  const stays = (name) => players.includes(name);
  Object.assign(row, {
    players,
    places: row.places.filter(stays),
    chops: row.chops.filter((chain) => chain.every((play) => stays(play.player))),
    left: row.left.filter((play) => stays(play.player)),
    frozen: row.frozen.filter(stays),
    counts: row.counts.filter(([name]) => stays(name)),
    scores: (row.scores ?? []).filter(([name]) => stays(name)),
    blamed: stays(row.blamed) ? row.blamed : null,
  });
}

/** `counts` and `scores` are pairs of a name and what was typed. */
export const withTyped = (pairs, name, text) => [...(pairs ?? []).filter(([other]) => other !== name), ...(text ? [[name, text]] : [])];
export const typedFor = (pairs, name) => new Map(pairs).get(name) ?? "";

/** A figure that the server has refused is marked in its pair, until it is typed again. */
export const refusedIn = (pairs) => (pairs ?? []).filter(([, , refused]) => refused);

/** Marks the figures that these causes point at, so that the rest of the sheet can be ruled on. */
export function markRefused({ rows }, causes) {
  const pairs = causes.map(({ pointer = "" }) => {
    const [, , index, key, name] = pointer.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    return rows[index]?.[{ scores: "scores", cards_left: "counts" }[key]]?.find(([other, , refused]) => other === name && !refused);
  });
  return pairs.filter((pair) => pair?.push(true)).length > 0;
}

/** What is no whole number goes as it was typed, for the server to refuse. A sign alone is a number on its way. */
function figures(pairs) {
  const typed = pairs
    .filter(([, , refused]) => !refused)
    .map(([name, text]) => [name, String(text).trim().replace("−", "-")])
    .filter(([, text]) => !/^[-+]?$/.test(text));
  return Object.fromEntries(typed.map(([name, text]) => [name, /^[-+]?\d+$/.test(text) ? +text : text]));
}

/** What was noted of a player who has since become the winner stays in the row, in case that is taken back. */
function result({ places, chops, left, frozen, counts, scores, instant, onThree, blamed }) {
  const lost = (name) => name !== places[0];
  if (scores?.length) return { scores: figures(scores) };
  if (instant && places.length) return { instant_win: places[0] };
  const held = (name) => left.filter((each) => each.player === name).flatMap((each) => each.cards);
  return {
    places,
    chops,
    frozen: frozen.filter(lost),
    left: Object.fromEntries(left.map(({ player }) => [player, held(player)])),
    cards_left: figures(counts.filter(([name]) => lost(name))),
    last_play: onThree ? ["3S"] : null,
    blamed: lost(blamed) ? blamed : null,
  };
}

export function hands(game) {
  return game.rows.map((row, index) => {
    const [before, players] = [index ? dealtInto(game, index - 1) : game.table.players, dealtInto(game, index)];
    return { ...(!same(players, before) && { players }), ...result(row), ...row.rest };
  });
}

/** The reverse of `hands`. */
export function rowsOf(log) {
  let players = log.players;
  return log.hands.map((hand) => {
    const { players: dealtIn, places = [], chops = [], left = {}, frozen = [], cards_left: counts = {}, instant_win: winner, blamed, ...rest } = hand;
    const typed = (figures) => Object.entries(figures).map(([name, figure]) => [name, String(figure)]);
    const [scores, onThree] = [places.length || winner ? [] : typed(rest.scores ?? {}), same(rest.last_play, ["3S"])];
    if (scores.length) delete rest.scores;
    if (onThree) delete rest.last_play;
    players = dealtIn ?? players;
    return {
      ...blank(players),
      places: winner ? [winner] : places,
      instant: Boolean(winner),
      chops,
      frozen,
      counts: typed(counts),
      scores,
      onThree,
      blamed,
      left: Object.entries(left).map(([player, cards]) => ({ player, cards })),
      rest: Object.keys(rest).length ? rest : undefined,
    };
  });
}
