// The Check page's address. Its fragment holds the record, so a ruling can be reloaded or shown without being stored.

import { call, fragment, words } from "./common.js";

export const queryOf = (rules) => new URLSearchParams(Object.entries(rules).map(([name, value]) => [name, JSON.stringify(value)]));

/** `link` is the server's part of it. */
export function address({ log, answer = [], unconfirmed }, rules) {
  const parts = [...queryOf(rules), ...answer.map((id) => ["answer", id]), ...(unconfirmed ? [["unconfirmed", 1]] : []), ["log", log]];
  return `#${new URLSearchParams(parts)}`;
}

/** Without the place in the replay, which is no change of record. */
export const recordIn = (hash) => String(new URLSearchParams([...new URLSearchParams(hash.slice(1))].filter(([name]) => !["hand", "move"].includes(name))));

/** Rejects with a problem. */
export async function linkedRecord() {
  const given = fragment();
  const { text, errors } = await call("/unpacked", given.get("log"));
  if (errors) throw { errors };
  try {
    const rules = Object.fromEntries(["ruleset", "changes"].filter((name) => given.has(name)).map((name) => [name, JSON.parse(given.get(name))]));
    return { text, rules, answers: given.getAll("answer"), unconfirmed: given.has("unconfirmed") };
  } catch {
    throw { errors: [{ message: words.brokenLink }] };
  }
}
