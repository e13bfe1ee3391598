// The games that wait on this device while another is being played. Each has a key of its own.

import { device } from "./storage.js";

const prefix = (page) => `referee.evening ${page} `;
let persisting = null;

/** Returns whether it is kept. What the referee said of it can be asked again. */
export function shelve(page, { report: _report, judged: _judged, ...game }) {
  return device.write(`${prefix(page)}${Date.now()} ${Math.random()}`, { ...game, ruled: false, shelvedAt: new Date() });
}

/** The newest first, each with its `key`. */
export const shelved = (page) =>
  device.keys(prefix(page)).sort().reverse().map((key) => ({ key, game: device.read(key) })).filter(({ game }) => game);

/** Asks the browser, once, not to clear what is kept here when it runs short of room. */
export const isKeptForGood = () => (persisting ??= navigator.storage?.persist?.().catch(() => false) ?? Promise.resolve(false));
