// The rules of this device's table. They last, on every page and in every tab, until somebody changes them.

import { device } from "./storage.js";

const KEY = "referee.rules";

/** A `ruleset`; or `changes` to whatever rules a record names; or neither. */
export const tableRules = () => device.read(KEY) ?? {};

export const keepAsTableRules = (rules) => device.write(KEY, rules);
