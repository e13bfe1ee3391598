// What Record and Score sheet share: setting a table up, keeping its game on the device, and saving it.

import { attempt, byId, call, download, root, words } from "./common.js";
import { linked } from "./rule-choice.js";
import { chosenRuleset } from "./rules.js";

const RETRY_MS = 3000;

function localTime() {
  const minutes = -new Date().getTimezoneOffset();
  const offset = new Date(Math.abs(minutes) * 60000).toISOString().slice(11, 16);
  return new Date(Date.now() + minutes * 60000).toISOString().slice(0, 19) + (minutes < 0 ? "-" : "+") + offset;
}

/**
 * `page.fresh` is a new game's own state, `page.hands(game)` its hands as in a log, and `page.draw(game, refusals)`
 * shows it, with the causes for which the server has refused it.
 * `page.ruled(game)` is told of each report, and returns whether it changed the game so that another is needed.
 * `page.finish(game, log)` may trim or refuse the log that is about to be saved, once `page.pending()` is done.
 */
export function keepGame(key, page) {
  let game = JSON.parse(localStorage.getItem(key));
  // A kept report is worded in the language of the page that asked for it.
  if (game && game.lang !== document.documentElement.lang) game.ruled = false;
  let version = 0;
  let asking = null;
  let retry;
  let refusals = [];

  const log = () => ({ ...game.table, hands: page.hands(game) });

  function draw() {
    byId("setup").hidden = !!game;
    byId("game").hidden = !game;
    byId("rules-wait").hidden = !linked || JSON.stringify(game?.table.ruleset) === JSON.stringify(chosenRuleset());
    if (game) page.draw(game, refusals);
  }

  function store() {
    if (game) localStorage.setItem(key, JSON.stringify(game));
    else localStorage.removeItem(key);
  }

  async function catchUp() {
    clearTimeout(retry);
    while (game && !game.ruled) {
      const asked = version;
      const report = await call("/v1/validations", log()).catch((problem) => {
        if (asked === version) throw problem;
      });
      if (asked !== version) continue;
      refusals = [];
      [game.report, game.lang] = [report, document.documentElement.lang];
      game.ruled = !page.ruled?.(game);
      store();
      draw();
    }
  }

  function ask() {
    asking ??= catchUp()
      .then(() => {
        if (byId("connection").hidden) return;
        byId("connection").hidden = true;
        draw();
      })
      .catch((problem) => {
        const passing = !problem.status || problem.status > 422;
        refusals = passing ? [] : problem.errors;
        Object.assign(byId("connection"), { hidden: false, textContent: passing ? words.waiting : problem.detail });
        if (passing) retry = setTimeout(ask, RETRY_MS);
        draw();
      })
      .finally(() => (asking = null));
    return asking;
  }

  function change(edit) {
    edit(game);
    version += 1;
    if (game) game.ruled = false;
    store();
    draw();
    ask();
  }

  async function finishedLog() {
    await page.pending?.();
    await ask();
    if (!game.ruled) throw { errors: [{ message: byId("connection").textContent }] };
    const whole = log();
    page.finish?.(game, whole);
    if (!whole.hands.length) throw { errors: [{ message: words.nothingYet }] };
    return whole;
  }

  async function start(form) {
    const players = form.getAll("player").map((name) => name.trim()).filter(Boolean);
    const table = { title: form.get("title").trim() || null, played_at: localTime(), ruleset: chosenRuleset(), players };
    const report = await call("/v1/validations", { ...table, hands: [] });
    change(() => (game = { table, report, ...structuredClone(page.fresh) }));
  }

  async function save() {
    // A game that is saved again, after more hands, takes the place of its earlier record.
    const whole = await finishedLog();
    const record = await call(`/v1/matches${game.saved ? `?replaces=${game.saved}` : ""}`, whole).catch((problem) => {
      if (!game.saved || ![403, 404, 409].includes(problem.status)) throw problem;
      return call("/v1/matches", whole);
    });
    game.saved = record.id;
    store();
    location.assign(`${root}/matches/${record.id}`);
  }

  async function downloadTranscript() {
    const { text } = await call("/transcript", await finishedLog());
    download(new Blob([text], { type: "text/plain" }), `tien-len-${game.table.played_at.slice(0, 10)}.txt`);
  }

  byId("setup").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(byId("setup-problem"), () => start(new FormData(event.target)));
  });
  byId("more-players")?.addEventListener("click", ({ target }) => {
    const [next, ...others] = document.querySelectorAll("#players label[hidden]");
    [next.hidden, target.hidden] = [false, !others.length];
    next.control.focus();
  });
  byId("save").addEventListener("click", () => attempt(byId("problem"), save));
  byId("download").addEventListener("click", () => attempt(byId("problem"), downloadTranscript));
  byId("discard").addEventListener("click", () => confirm(words.startAgain) && change(() => (game = null)));
  addEventListener("online", ask);
  addEventListener("storage", (event) => {
    if (event.key !== key) return;
    game = JSON.parse(event.newValue);
    version += 1;
    draw();
  });
  // Later, so that the page's script has its handle before anything is drawn.
  queueMicrotask(() => (draw(), ask()));
  return { change, draw, game: () => game };
}
