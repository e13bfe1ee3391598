// Keeps a live table in step with a game. The game's `live` has the table's id and version, the log that the table
// is known to hold, and the write that is on its way. That write is sent until it is answered, and applies only once.

import { call, exchange, isPassing, same, stateIn } from "./common.js";

export const mayWrite = document.body.dataset.mayWrite === "true";

const address = ({ id }, path = "") => `/v1/tables/${id}${path}`;
export const callTable = (live, path, body, method) => call(address(live, path), body, method, live.pen);

async function read(live, path, tag) {
  const got = await exchange(path, { method: "GET", pen: live.pen, tag, patience: 10000, waits: true });
  return { ...got, ...stateIn(got.tag) };
}

/** Given the `tag` that the table last answered with, it waits for a change, and has no answer without one. */
export const fetchTable = (live, path, tag) => read(live, address(live, path), tag);
export const fetchScoring = (live) => read(live, `/tables/${live.id}/scoring`);

function moveWrite({ moves: had = [], ...was }, { moves = [], ...is }) {
  if (!same(was, is)) return null;
  if (same(had, moves.slice(0, had.length))) return { method: "POST", path: "/moves", body: moves[had.length] };
  return same(had.slice(0, moves.length), moves) && { method: "DELETE", path: "/moves/last" };
}

/** One write that brings the table nearer to `log`, with the log that it then holds. */
function nextWrite(held, log) {
  const whole = { method: "PUT", path: "/log", body: log, log };
  if (!held || !same({ ...held, hands: null }, { ...log, hands: null })) return whole;
  const differs = held.hands.findIndex((hand, index) => !same(hand, log.hands[index]));
  const at = differs < 0 ? held.hands.length : differs;
  const [was, is, path] = [held.hands[at], log.hands[at], `/hands/${at + 1}`];
  const then = (...hands) => ({ ...held, hands: [...held.hands.slice(0, at), ...hands, ...held.hands.slice(at + 1)] });
  if (!was) return { method: "POST", path: "/hands", body: is, log: then(is) };
  const removed = !is || (held.hands.length > log.hands.length && same(held.hands[at + 1], is));
  // In a log, later hands follow a change of players. At a table they do not.
  if (removed) return was.players ? whole : { method: "DELETE", path, log: then() };
  if (!same(was.players, is.players)) return whole;
  const move = at === held.hands.length - 1 && moveWrite(was, is);
  if (!move) return { method: "PUT", path, body: is, log: then(is) };
  return { ...move, log: then({ ...was, moves: move.body ? [...(was.moves ?? []), move.body] : was.moves.slice(0, -1) }) };
}

export const isInStep = ({ live }, log) => Boolean(live) && !live.sending && same(live.log, log);

async function send(live, store) {
  const { method, path, body, log } = live.sending;
  try {
    const { version } = await callTable(live, `${path}?after=${live.version}&strict=false`, body, method);
    Object.assign(live, { version, log, sending: null });
  } catch (problem) {
    if (isPassing(problem)) throw problem;
    live.sending = null;
    if (problem.status !== 409) throw problem;
    const now = await fetchTable(live, "");
    live.closed = now.closed;
    if (now.version !== live.version) throw { ...problem, rival: true };
    if (!now.closed) throw problem;
  } finally {
    store();
  }
}

/** Resolves once the game's table, which is opened if need be, holds `log`. A problem has `rival` if another device wrote first. */
export async function bringInStep(game, log, store) {
  if (!game.live) {
    // Empty, so that an answer that is lost leaves no copy of the game behind.
    const empty = { ...log, hands: [] };
    const { id, version } = await call("/v1/tables", empty);
    game.live = { id, version, log: empty };
    store();
  }
  const { live } = game;
  while (!isInStep(game, log)) {
    if (live.closed) await callTable(live, "/reopen");
    live.closed = false;
    live.sending ??= nextWrite(live.log, log);
    store();
    await send(live, store);
  }
}
