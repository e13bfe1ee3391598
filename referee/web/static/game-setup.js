// Starting a game, or going on with one from a table, a link, a file or this device's list. The one before is never lost unasked.

import { agreed, attempt, byId, call, edition, el, fragment, onFile, pages, same, say, words } from "./common.js";
import { gathered } from "./evening-links.js";
import { shelve, shelved } from "./evenings.js";
import { callTable, isInStep, mayWrite } from "./game-table.js";
import { linked } from "./rule-choice.js";
import { chosenRuleset, inTheFormsWords, restoreRules } from "./rules.js";
import { device, tab } from "./storage.js";
import { tableRules } from "./table-rules.js";

const LISTED = 20;
const DRAFT = `referee.setup ${location.pathname}`;
const form = byId("setup");
const nameFields = [...form.elements.player];

function localTime() {
  const minutes = -new Date().getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * 60000).toISOString().slice(11, 16);
  return new Date(Date.now() + minutes * 60000).toISOString().slice(0, 19) + (minutes < 0 ? "-" : "+") + offset;
}

function showNameFields(count) {
  nameFields.forEach((field, index) => (field.closest("label").hidden &&= index >= count));
  if (byId("more-players")) byId("more-players").hidden = count >= nameFields.length;
}

const text = (name) => form.elements[name].value.trim() || null;
const names = () => nameFields.map((field) => field.value.trim()).filter(Boolean);
const entered = () => ({ title: text("title"), event: text("event"), ruleset: chosenRuleset(), players: names() });

function fillFrom({ title, players, event, ruleset }) {
  showNameFields(players.length);
  nameFields.forEach((field, index) => (field.value = players[index] ?? ""));
  [form.elements.title.value, form.elements.event.value] = [title ?? "", event ?? ""];
  if (!Object.keys(tableRules()).length) restoreRules({ ruleset: linked ?? ruleset ?? "standard" });
}

/** Says in `place` that an answer is on its way, if the referee is still starting. */
function telling(place, answer) {
  if (byId("loading")?.hidden === false) place.replaceChildren(el("p", { class: "notice" }, byId("loading").textContent));
  return answer.finally(() => place.replaceChildren());
}

function unwrittenIn(address) {
  try {
    return JSON.parse(address.get("unwritten"));
  } catch {
    // The game itself is whole without it.
    return null;
  }
}

export function offerSetup(keeper) {
  const { name } = keeper.page;
  const draft = tab.read(DRAFT);
  let leaving = Boolean(draft);
  let listed = false;

  /** What starting another game would do to this one. */
  function fate() {
    const game = keeper.game();
    if (game && keeper.page.hasMoreThanItsLog?.(game)) return keeper.isOnDevice() ? "kept" : "lost";
    if (!game || !keeper.log().hands.length) return "empty";
    const inStep = isInStep(game, keeper.log());
    if (inStep ? game.live.closed : game.saved && same(game.savedLog, keeper.log())) return "saved";
    return inStep && mayWrite && !game.live.pen ? "listed" : keeper.isOnDevice() ? "kept" : "lost";
  }

  /** Resolves to whether it has been done. */
  async function replaceWith(next) {
    const [game, its] = [keeper.game(), fate()];
    const isLost = its === "lost" || (its === "kept" && !shelve(name, game));
    if (isLost && !(await agreed(words.fates.lost, words.goOn))) return false;
    // One that cannot be dropped now is only an empty table, which is not listed. A shared one may be in use.
    if (game?.live && !game.live.shared && its === "empty") callTable(game.live, "", undefined, "DELETE").catch(() => {});
    leaving = listed = false;
    tab.write(DRAFT, null);
    keeper.begin(next);
    scrollTo(0, 0);
    return true;
  }

  async function start() {
    const table = { ...entered(), played_at: localTime() };
    const empty = { ...table, hands: [] };
    const report = await telling(byId("setup-problem"), call("/scoring", empty).catch(inTheFormsWords));
    await replaceWith({ table, report, edition, ...keeper.page.from(empty) });
  }

  async function goOnWith(live, unwritten) {
    const theirs = await keeper.gameAt(live, null, unwritten);
    if (live.id === keeper.game()?.live?.id) keeper.change((game) => (game.live.pen = live.pen));
    else await replaceWith(theirs);
  }

  /** From a file, or from what a link has packed. */
  async function open(query, given, unwritten = null) {
    const { log, page, packed } = await telling(byId("arriving"), call(`/evening${query}`, given));
    const { hands: _hands, ...table } = log;
    if (page && page !== name) return location.assign(`${pages[page]}#${new URLSearchParams({ unwritten: JSON.stringify(unwritten), log: packed })}`);
    await replaceWith({ table, ...keeper.page.from(log, unwritten) });
  }

  async function openLink(address) {
    const { packed, ...parts } = gathered(address);
    if (packed === undefined) byId("arriving").replaceChildren(el("p", { class: "notice" }, say(words.scanTheNext, parts)));
    else await open("?packed", packed, unwrittenIn(address));
  }

  function row({ title, players }, hands, time, goOn, drop) {
    const called = title || players.join(", ");
    const when = new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const act = (action) => () => attempt(byId("unfinished-problem"), action);
    const dropIfAgreed = async () => (await agreed(say(words.dropGame, { name: called }), words.drop)) && drop().finally(list);
    return el(
      "li",
      {},
      el("p", {}, el("b", {}, called), el("br"), el("small", {}, `${say(words.hand, { hand: hands })} · ${when}`)),
      el("div", { class: "actions" }, el("button", { click: act(goOn) }, words.goOn), el("button", { click: act(dropIfAgreed) }, words.drop)),
    );
  }

  function rowOnTheDevice({ key, game }) {
    const goOn = async () => (await replaceWith(game)) && keeper.isOnDevice() && device.remove(key);
    return row(game.table, keeper.page.hands(game).length, game.table.played_at ?? game.shelvedAt, goOn, async () => device.remove(key));
  }

  const rowOnTheService = (item) =>
    row(item, item.hands, item.written_at, () => goOnWith(item), () => callTable(item, `?after=${item.version}`, undefined, "DELETE"));

  async function list() {
    const own = shelved(name);
    const show = (rows) => {
      byId("unfinished").hidden = !rows.length;
      byId("unfinished-games").replaceChildren(...rows);
    };
    show(own.map(rowOnTheDevice));
    if (!mayWrite) return;
    const found = await Promise.all([false, true].map((abandoned) => call(`/v1/tables?limit=500&abandoned=${abandoned}`, undefined, "GET")));
    const isOther = (item) => item.writable && item.hands && ![keeper.game(), ...own.map(({ game }) => game)].some((game) => game?.live?.id === item.id);
    const items = found.flatMap((page) => page.items.filter((item) => isOther(item) && keeper.page.suits(item)).slice(0, LISTED));
    show([...own.map(rowOnTheDevice), ...items.map(rowOnTheService)]);
  }

  function draw() {
    const game = keeper.game();
    const shown = !game || leaving;
    [byId("starting").hidden, byId("game").hidden, byId("leaving").hidden] = [!shown, shown, !game];
    document.body.classList.toggle("playing", !shown);
    byId("rules-wait").hidden = !linked || same(game?.table.ruleset, chosenRuleset());
    if (!shown) return;
    byId("fate").textContent = words.fates[fate()];
    // The service's list is an extra: a game can be started without it.
    if (!listed) list().catch(() => {});
    listed = true;
  }

  async function takeOver(address) {
    await goOnWith({ id: encodeURIComponent(address.get("table")), pen: address.get("pen") }, unwrittenIn(address)).catch((problem) => {
      throw [401, 403, 404].includes(problem.status) ? { errors: [{ message: words.handoverLapsed }] } : problem;
    });
  }

  /** An address may hand a game over, or carry an evening. */
  async function followAddress() {
    const address = fragment();
    const follow = address.has("table") ? takeOver : (address.has("log") || address.has("part")) && openLink;
    if (!follow) return;
    await attempt(byId("arriving"), async () => {
      await follow(address);
      history.replaceState(null, "", location.pathname + location.search);
    });
  }

  function leave(wanted) {
    [leaving, listed] = [wanted, false];
    if (wanted) fillFrom({ ...keeper.game().table, title: null });
    tab.write(DRAFT, wanted ? entered() : null);
    keeper.draw();
    scrollTo(0, 0);
  }

  if (draft) fillFrom(draft);
  form.addEventListener("input", () => tab.write(DRAFT, entered()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId("setup-problem"), start);
  });
  byId("more-players")?.addEventListener("click", () => {
    const next = nameFields.findIndex((field) => field.closest("label").hidden);
    showNameFields(next + 1);
    nameFields[next].focus();
  });
  byId("pasted").form.addEventListener("submit", (event) => {
    event.preventDefault();
    const address = new URLSearchParams(byId("pasted").value.trim().split("#").at(-1));
    attempt(byId("arriving"), () => (address.has("part") || address.has("log") ? openLink(address) : open("?packed", ""))).then(() => {
      event.target.reset();
      scrollTo(0, 0);
    });
  });
  onFile(byId("evening-file"), (file) => attempt(byId("arriving"), () => open("", file)).then(() => scrollTo(0, 0)));
  byId("discard").addEventListener("click", () => leave(true));
  byId("stay").addEventListener("click", () => leave(false));
  addEventListener("hashchange", followAddress);
  return { draw, followAddress };
}
