// What every page's script shares: words, elements, cards and calls to the referee.

import { startOnDevice } from "./on-device.js";

export const words = JSON.parse(document.getElementById("words").textContent);
export const { root, edition } = document.body.dataset;
export const pages = JSON.parse(document.body.dataset.pages);
export const isOnDevice = "onDevice" in document.body.dataset;
export const send = isOnDevice ? startOnDevice(words.app) : (path, request) => fetch(root + path, request);
export const byId = (id) => document.getElementById(id);
export const say = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const points = (number) => String(number).replace("-", "−");

/** Children that are strings become text nodes, so a name can never become markup. */
export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node[`on${name}`] = value;
    else if (value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function card(code, tag = "span") {
  const face = words.cards[code];
  const attributes = { class: `card ${face.colour}`, role: tag === "span" && "img", "aria-label": face.label };
  return el(tag, attributes, el("b", {}, face.rank), el("i", {}, face.suit));
}

export const cards = (codes) => el("span", { class: "cards" }, codes.map((code) => card(code)));

/** A player's state in a position or a step, in a word. */
export function standing(position, name) {
  if (Object.hasOwn(position.gone, name)) return words.gone[position.gone[name]];
  if (position.turn === name) return position.leading ? words.leads : words.turn;
  return position.passed.includes(name) ? words.passed : "";
}

export const ledger = (entries) => (entries ?? []).map((entry) => el("li", {}, entry.message));

const WAIT_SECONDS = 20;
let waiting = null;

/** The request that is waiting for a table to change ends now, as if nothing had. */
export const stopWaiting = () => waiting?.abort("stopped");

/** A table's version, and whether it is closed, from the tag of an answer about it. */
export function stateIn(tag) {
  const [, version, closed] = tag.match(/"(\d+)(-closed)?/);
  return { version: +version, closed: Boolean(closed) };
}

/**
 * Resolves to the `answer`, which is JSON or a file, with its `tag`. Given that tag, there is no answer until it changes,
 * which a request that `waits` gives it time to. Rejects with a problem, which has no `status` if the referee was not
 * reached. A `pen` serves in place of the session.
 */
export async function exchange(path, { method = "POST", body = undefined, pen = "", tag = "", patience = 30000, waits = false }) {
  const headers = { "Accept-Language": document.documentElement.lang, "X-CSRF-Token": document.body.dataset.csrf };
  const raw = typeof body === "string" || body instanceof Blob;
  if (body !== undefined) headers["Content-Type"] = raw ? "text/plain" : "application/json";
  if (pen) headers.Authorization = `Bearer ${pen}`;
  if (tag) headers["If-None-Match"] = tag;
  const request = new AbortController();
  const wait = waits && tag ? `${path.includes("?") ? "&" : "?"}after=${stateIn(tag).version}&wait=${WAIT_SECONDS}` : "";
  if (wait) waiting = request;
  const timer = setTimeout(() => request.abort(), patience + (wait ? 1000 * WAIT_SECONDS : 0));
  let response, answer;
  try {
    response = await send(path + wait, { method, headers, body: raw ? body : JSON.stringify(body), signal: request.signal });
    if (response.status === 304) return { tag };
    answer = await (response.headers.has("Content-Disposition") ? response.blob() : response.json());
  } catch {
    if (request.signal.reason === "stopped") return { tag };
    throw { errors: [{ message: words.offline }] };
  } finally {
    clearTimeout(timer);
  }
  if (answer.code === "too_many_waits") return exchange(path, { method, pen, tag, patience });
  if (!response.ok) throw answer.errors ? answer : { errors: [{ message: words.offline }] };
  return { answer, tag: response.headers.get("ETag") };
}

export const call = async (path, body, method, pen) => (await exchange(path, { method, body, pen })).answer;

/** Whether the same request may succeed later. */
export const isPassing = (problem) => !problem.status || problem.status > 422;

/**
 * While the page is in view, and at once when it or the network comes or goes; until `look` resolves to "done".
 * One that resolves to "again" has had news, and is not kept waiting.
 */
export function everySoOften(ms, look) {
  let [busy, done] = [null, false];
  async function once() {
    if (busy || done || document.hidden) return;
    const outcome = await (busy = look()).finally(() => (busy = null));
    done = outcome === "done";
    if (outcome === "again") once();
  }
  const afresh = () => (stopWaiting(), Promise.resolve(busy).then(() => setTimeout(once)));
  setInterval(once, ms);
  addEventListener("online", afresh);
  addEventListener("offline", afresh);
  document.addEventListener("visibilitychange", afresh);
  return once;
}

export const download = (blob, name) => el("a", { href: URL.createObjectURL(blob), download: name }).click();

/** Copies a field's text, or leaves it selected where the browser will not. `place` says which. */
export async function copyFrom(field, place) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    place.textContent = words.copied;
  } catch {
    place.textContent = words.copyByHand;
  }
}

export function problemNotice(problem) {
  if (!problem.errors) throw problem;
  const next = encodeURIComponent(location.pathname + location.search);
  const lines =
    problem.status === 401
      ? [el("p", {}, words.needsKey, " ", el("a", { href: `${root}/sign-in?next=${next}${location.hash}` }, words.signIn))]
      : problem.errors.map((cause) => el("p", {}, cause.message));
  return el("div", { class: "notice bad" }, lines);
}

/** Runs an action, showing in `place` whatever problem it meets. */
export async function attempt(place, action) {
  place.replaceChildren();
  try {
    await action();
  } catch (problem) {
    place.replaceChildren(problemNotice(problem));
  }
}

/** For a file that is chosen with this input, or dropped anywhere on the page. */
export function onFile(input, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  input.addEventListener("change", () => input.files[0] && take(input.files[0]).finally(() => (input.value = "")));
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
}

/** Shows a dialog, and resolves to whether it was confirmed. */
export function confirmed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(!!dialog.returnValue), { once: true }));
}

/** Asks a question, and resolves to the key of the answer that is chosen, or to "" if none is. */
export async function chosen(question, answers) {
  const buttons = [...Object.entries(answers), ["", words.cancel]].map(([value, label]) => el("button", { value, autofocus: !value }, label));
  const form = el("form", { method: "dialog" }, el("p", { id: "asked" }, question), el("div", { class: "actions" }, buttons));
  const dialog = document.body.appendChild(el("dialog", { class: "question", "aria-labelledby": "asked" }, form));
  await confirmed(dialog);
  dialog.remove();
  return dialog.returnValue;
}

export const agreed = async (question, yes) => Boolean(await chosen(question, { yes }));

/** Resolves to the record. A log that was voided before is stored again only if its owner says so. */
export async function storeMatch(query, log) {
  const send = (voided) => call(`/v1/matches?${new URLSearchParams([...new URLSearchParams(query), ["voided", voided]])}`, log);
  const record = await send("skip");
  if (!record.skipped) return record;
  const how = await chosen(words.uploads.skipped, { see: words.seeSaved, store: words.storeAnyway });
  if (how === "see") location.assign(`${root}/matches/${record.id}`);
  return how === "store" ? send("store") : null;
}

/** A ruleset as the server takes it in an address. */
export const rulesQuery = (ruleset) => new URLSearchParams(ruleset ? { ruleset: typeof ruleset === "string" ? ruleset : JSON.stringify(ruleset) } : {});

export const fragment = () => new URLSearchParams(location.hash.slice(1));

byId("sign-out")?.addEventListener("click", () =>
  call("/sign-out").then(
    () => location.assign(`${root}/`),
    () => (byId("still-signed-in").hidden = false),
  ),
);
byId("language").addEventListener("click", (event) => (event.currentTarget.hash = location.hash));
