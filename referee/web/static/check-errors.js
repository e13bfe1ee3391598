// What could not be read on the Check page. Each cause stays with its line as the text around it is edited.

import { byId, el, say, words } from "./common.js";
import { ruleAt } from "./rules.js";

const MOST_NUMBERED_LINES = 3000;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\],:]|[^\s{}[\],:"]+/g;
const log = byId("log");
let [causes, lines, setAside] = [[], [], []];
let mendLine;

/** The line and column at which each pointer's key or item starts, in a text that is valid JSON. */
function placesIn(text) {
  const [places, path] = [new Map(), []];
  let [before, line, lineStart, read] = ["", 1, 0, 0];
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    for (; read < index; read++) if (text[read] === "\n") [line, lineStart] = [line + 1, read + 1];
    const [last, inList] = [path.length - 1, typeof path.at(-1) === "number"];
    if ("]}".includes(token)) path.pop();
    else if (["{", "[", ","].includes(before)) {
      path[last] = inList ? path[last] + 1 : JSON.parse(token).replaceAll("~", "~0").replaceAll("/", "~1");
      places.set(`/${path.join("/")}`, { line, column: index - lineStart + 1, length: token.length });
    }
    if ("{[".includes(token)) path.push(token === "[" ? -1 : "");
    before = token;
  }
  return places;
}

/** A key that is missing is looked for where its object starts. */
function located(found) {
  const places = found.some((cause) => cause.pointer) && /^\s*\{/.test(log.value) ? placesIn(log.value) : new Map();
  const at = (pointer) => (pointer ? (places.get(pointer) ?? at(pointer.slice(0, pointer.lastIndexOf("/")))) : null);
  return found.map((cause) => (cause.ofTheForm ? cause : { ...at(cause.pointer), ...cause }));
}

function select({ line, column = 1, length }) {
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  log.focus({ preventScroll: true });
  log.setSelectionRange(start + column - 1, start + (length ? column - 1 + length : (lines[line - 1] ?? "").length));
  byId("marks").children[line - 1]?.scrollIntoView({ block: "center" });
}

function told(cause) {
  const button = (label, click) => el("button", { type: "button", click }, label);
  const rule = cause.ofTheForm && ruleAt(cause.pointer);
  const place = rule ? button(rule.label, rule.show) : cause.line && button(say(words.lineAt, cause), () => select(cause));
  const mended = (text) => lines.map((each, at) => (at + 1 === cause.line ? text : each)).join("\n");
  const choices = (cause.choices ?? []).map(({ label, text }) => button(label, () => mendLine(mended(text))));
  const message = rule ? rule.inWords(cause.message) : cause.message;
  return el("p", {}, place, " ", message, choices.length > 0 && el("span", { class: "choices" }, choices));
}

/** The server counts columns in characters of its own form of the text, so the words are looked for from there on. */
function withMarks(line, number) {
  const parts = [];
  let done = 0;
  for (const { text, column, doubtful } of setAside.filter((each) => each.line === number)) {
    const at = line.indexOf(text, Math.max(done, (column ?? 1) - 1));
    if (at < 0) continue;
    parts.push(line.slice(done, at), el("mark", { class: doubtful && "doubtful" }, text));
    done = at + text.length;
  }
  return [...parts, line.slice(done)];
}

/** A copy of the text lies under the text area: it sizes it, numbers its lines and marks the unreadable ones. */
function draw() {
  const unread = new Set(causes.map((cause) => cause.line));
  const numbered = lines.length <= MOST_NUMBERED_LINES ? lines : [log.value];
  byId("marks").replaceChildren(...numbered.map((line, i) => el("div", { class: unread.has(i + 1) && "unread" }, el("span", {}, withMarks(line, i + 1)))));
  log.setAttribute("aria-invalid", causes.some((cause) => cause.line));
}

const list = () => byId("problem").replaceChildren(causes.length ? el("div", { class: "notice bad" }, causes.map(told)) : "");

/** `mend` is given the whole text, with a line put right. `unused` are the words that the reading set aside. */
export function showErrors(found, mend, unused = []) {
  [causes, lines, mendLine, setAside] = [located(found), log.value.split("\n"), mend, unused];
  draw();
  list();
  if (causes.length) byId("problem").scrollIntoView({ block: "nearest" });
}

/** A cause goes once its own line is touched. */
export function followEdit() {
  const [old, now] = [lines, log.value.split("\n")];
  const most = Math.min(old.length, now.length);
  let [above, below] = [0, 0];
  while (above < most && old[above] === now[above]) above++;
  while (below < most - above && old.at(-1 - below) === now.at(-1 - below)) below++;
  const [before, shift] = [causes, now.length - old.length];
  [lines, setAside] = [now, []];
  causes = causes
    .filter(({ line }) => !(line > above && line <= old.length - below))
    .map((cause) => (cause.line > above && shift ? { ...cause, line: cause.line + shift } : cause));
  draw();
  if (before.some((cause, at) => cause !== causes[at])) list();
}
