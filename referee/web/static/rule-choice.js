// What the rules form holds: a named ruleset, and every option as it has been set.

import { byId, isOnDevice } from "./common.js";

const form = JSON.parse(byId("rules").dataset.form);
export const { rulesets, idleWhere } = form;
export const linked = isOnDevice ? inTheAddress() : form.linked;

/** The app's pages are made beforehand, and know nothing of their address. What is no ruleset, the referee refuses later. */
function inTheAddress() {
  const written = new URLSearchParams(location.search).get("ruleset");
  try {
    return written?.startsWith("{") ? JSON.parse(written) : written;
  } catch {
    return written;
  }
}

export const isTable = (value) => value?.constructor === Object;
const BY_BOMB = ["bombs", "bombs_after_pass", "bombs_out_of_turn"];

// Keys and lists of names are sorted, so that equal values compare equal as text.
const sorted = (_, value) =>
  isTable(value) ? Object.fromEntries(Object.entries(value).sort()) : Array.isArray(value) && value.every(isNaN) ? [...value].sort() : value;
const same = (one, other) => JSON.stringify(one, sorted) === JSON.stringify(other, sorted);

/** `path` is an option's name, or one like `prices.quad`. */
export function applies(path, options) {
  const valueAt = (at) => at.split(".").reduce((value, key) => value[key] ?? null, options);
  return !idleWhere[path]?.some((values) => Object.entries(values).every(([at, value]) => same(valueAt(at), value)));
}

/** Such a table seldom means a frozen player to cost the winner first place's points. */
const freezesWithoutZeroSum = (options) =>
  applies("frozen_replaces_place", options) && Object.values(options.place_points).some((row) => row.reduce((sum, each) => sum + (+each || 0), 0));

function withoutIdleBombs(option, value, options) {
  if (!BY_BOMB.includes(option)) return value;
  const kept = (kind) => applies(`${option}.${kind}`, options);
  return isTable(value) ? Object.fromEntries(Object.entries(value).filter(([kind]) => kept(kind))) : value.filter(kept);
}

export class Choice {
  /** From a name or an object, as in a log. Extending "" is extending the `record`'s own rules. */
  constructor(ruleset, record = "standard") {
    const { extends: name = "standard", ...changes } = typeof ruleset === "string" ? { extends: ruleset } : ruleset;
    if (name && !Object.hasOwn(rulesets, name)) throw new RangeError(name);
    this.name = name;
    this.record = name ? null : new Choice(record);
    this.base = name ? rulesets[name] : this.record.options;
    this.options = { ...this.base, ...changes };
    this.frozenDecided = "frozen_replaces_place" in changes || freezesWithoutZeroSum(this.options);
  }

  set(option, value) {
    this.options[option] = value;
    this.frozenDecided ||= option === "frozen_replaces_place";
    if (!this.frozenDecided) this.options.frozen_replaces_place = this.base.frozen_replaces_place && !freezesWithoutZeroSum(this.options);
  }

  /** What differs from the named rules, and has an effect. */
  changes() {
    const { base, options } = this;
    const changes = {};
    for (const option of Object.keys(base).filter((each) => applies(each, options))) {
      const [was, is] = [base, options].map((each) => withoutIdleBombs(option, each[option], options));
      const ranked = option === "instant_wins" && options.instant_win_order === "listed";
      if (ranked ? String(was) !== String(is) : !same(was, is)) changes[option] = is;
    }
    const { instant_wins: kinds, instant_win_payment: payment } = { ...base, ...changes };
    // A payment by kind must name every kind that wins.
    if (isTable(payment) && kinds.some((kind) => !(kind in payment))) {
      changes.instant_win_payment = Object.fromEntries(kinds.map((kind) => [kind, payment[kind] ?? 0]));
    }
    return changes;
  }

  /** A name or an object, as in a log. */
  ruleset() {
    const [{ name }, changes] = [this.record ?? this, { ...this.record?.changes(), ...this.changes() }];
    return Object.keys(changes).length ? { extends: name, ...changes } : name;
  }
}
