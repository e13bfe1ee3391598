// Compiles only if the generated types are precise: each marked line must be an error.

import type { components } from "./referee.js";

type Schemas = components["schemas"];
declare const record: Schemas["Record"];
const finding = record.report.findings[0];

export const move: number | null = finding.move;
export const total: number = record.report.totals["An"];
export const plays: string[][] | null | undefined = record.report.position?.legal_plays;
// @ts-expect-error: no such code
export const code = finding.code === "too_high";
// @ts-expect-error: a finding about a score has no move
export const always: number = finding.move;
// @ts-expect-error: hands are required
export const bare: Schemas["Log"] = { players: [] };
// @ts-expect-error: a mistyped key
export const typo: Schemas["Log"] = { players: [], hands: [{ scroes: {} }] };
// @ts-expect-error: cards are text
export const numbered: Schemas["Move"] = { player: "An", cards: [3] };
// @ts-expect-error: no such value
export const rules: Schemas["Ruleset"] = { pass: "forever" };
