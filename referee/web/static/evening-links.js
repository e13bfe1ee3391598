// An evening in an address. One that is too long for a QR code comes in parts, which wait on the device for the rest.

import { device } from "./storage.js";

const PART = 900;
const KEY = "referee.parts";

/** The fragments of the addresses that carry it. */
export function inParts(packed) {
  const count = Math.ceil(packed.length / PART);
  if (count === 1) return [`log=${packed}`];
  const size = Math.ceil(packed.length / count);
  // Packed text ends in its checksum, which tells one evening's parts from another's.
  return Array.from({ length: count }, (_, at) => `of=${packed.slice(-6)}&count=${count}&at=${at}&part=${packed.slice(at * size, (at + 1) * size)}`);
}

/** The `packed` evening, once the last of its parts has come; and until then, how many it `has` of its `count`. */
export function gathered(fragment) {
  if (fragment.has("log")) return { packed: fragment.get("log") };
  const [of, count, kept] = [fragment.get("of"), +fragment.get("count"), device.read(KEY)];
  const parts = { ...(kept?.of === of && kept.parts), [+fragment.get("at")]: fragment.get("part") };
  const has = Object.keys(parts).length;
  device.write(KEY, has < count ? { of, parts } : null);
  return has < count ? { has, count } : { packed: Object.values(parts).join("") };
}
