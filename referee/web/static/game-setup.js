// Starting a game, or going on with one from a table. The game before stays until another takes its place.

import { agreed, attempt, byId, call, el, fragment, same, say, words } from "./common.js";
import { callTable, isInStep, mayWrite } from "./game-table.js";
import { linked } from "./rule-choice.js";
import { chosenRuleset, inTheFormsWords, restoreRules } from "./rules.js";
import { tab } from "./storage.js";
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

export function offerSetup(keeper) {
  const draft = tab.read(DRAFT);
  let leaving = Boolean(draft);
  let listed = false;

  /** What starting another game would do to this one. */
  function fate() {
    const game = keeper.game();
    if (!game || !keeper.log().hands.length) return "empty";
    if (!isInStep(game, keeper.log())) return game.saved && same(game.savedLog, keeper.log()) ? "saved" : "lost";
    return game.live.closed ? "saved" : "listed";
  }

  function replaceWith(next) {
    const { live } = keeper.game() ?? {};
    // One that cannot be dropped now is only an empty table, which is not listed.
    if (live && !live.pen && live.id !== next.live?.id && fate() === "empty") callTable(live, "", undefined, "DELETE").catch(() => {});
    leaving = listed = false;
    tab.write(DRAFT, null);
    keeper.begin(next);
    scrollTo(0, 0);
  }

  async function start() {
    const table = { ...entered(), played_at: localTime() };
    const empty = { ...table, hands: [] };
    replaceWith({ table, report: await call("/v1/validations", empty).catch(inTheFormsWords), ...keeper.page.from(empty) });
  }

  async function goOnWith(live) {
    const theirs = await keeper.gameAt(live);
    if (live.id === keeper.game()?.live?.id) return keeper.change((game) => (game.live.pen = live.pen));
    if (fate() !== "lost" || (await agreed(words.fates.lost, words.goOn))) replaceWith(theirs);
  }

  function unfinished(item) {
    const name = item.title || item.players.join(", ");
    const when = new Date(item.written_at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const act = (action) => () => attempt(byId("unfinished-problem"), action);
    const drop = async () => {
      if (!(await agreed(say(words.dropGame, { name }), words.drop))) return;
      await callTable(item, `?after=${item.version}`, undefined, "DELETE").finally(list);
    };
    return el(
      "li",
      {},
      el("p", {}, el("b", {}, name), el("br"), el("small", {}, `${say(words.hand, { hand: item.hands })} · ${when}`)),
      el("div", { class: "actions" }, el("button", { click: act(() => goOnWith(item)) }, words.goOn), el("button", { click: act(drop) }, words.drop)),
    );
  }

  async function list() {
    const pages = await Promise.all([false, true].map((abandoned) => call(`/v1/tables?limit=500&abandoned=${abandoned}`, undefined, "GET")));
    const isOther = (item) => item.writable && item.hands && item.id !== keeper.game()?.live?.id;
    const items = pages.flatMap((page) => page.items.filter((item) => isOther(item) && keeper.page.suits(item)).slice(0, LISTED));
    byId("unfinished").hidden = !items.length;
    byId("unfinished-games").replaceChildren(...items.map(unfinished));
  }

  function draw() {
    const game = keeper.game();
    const shown = !game || leaving;
    [byId("starting").hidden, byId("game").hidden, byId("leaving").hidden] = [!shown, shown, !game];
    byId("rules-wait").hidden = !linked || same(game?.table.ruleset, chosenRuleset());
    if (!shown) return;
    byId("fate").textContent = words.fates[fate()];
    // The list is an extra: a game can be started without it.
    if (mayWrite && !listed) list().catch(() => {});
    listed = true;
  }

  /** An address may hand a game over. */
  async function followAddress() {
    const address = fragment();
    if (!address.has("table")) return;
    await attempt(byId("handover-problem"), async () => {
      await goOnWith({ id: encodeURIComponent(address.get("table")), pen: address.get("pen") }).catch((problem) => {
        throw [401, 403, 404].includes(problem.status) ? { errors: [{ message: words.handoverLapsed }] } : problem;
      });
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
  byId("discard").addEventListener("click", () => leave(true));
  byId("stay").addEventListener("click", () => leave(false));
  addEventListener("hashchange", followAddress);
  return { draw, followAddress };
}
