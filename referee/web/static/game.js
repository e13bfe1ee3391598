// What Record and Score sheet share: keeping a game on the device and in a table, and having it ruled on.

import { attempt, byId, call, edition as pageEdition, everySoOften, isPassing, stopWaiting, words } from "./common.js";
import { keepAwake } from "./awake.js";
import { offerSaving } from "./game-saving.js";
import { offerSending } from "./game-sending.js";
import { offerSetup } from "./game-setup.js";
import { offerSharing } from "./game-sharing.js";
import { bringInStep, fetchScoring, fetchTable, isInStep, mayWrite } from "./game-table.js";
import { device } from "./storage.js";
import { ignoreDoubleTaps } from "./taps.js";

const LOOK_MS = 2000;
const SLOW_MS = 1500;
const { lang } = document.documentElement;

/**
 * A game has its log's heading as `table`, its last `report`, which is current if `ruled`, and the page's own state.
 *
 * `page.from(log, unwritten)` is that state for a log, and `page.hands(game)` the reverse; `page.unwritten(game)` is what
 * a handover needs besides the log. `page.suits(item)` picks the listed tables that are for this page.
 * `page.draw(game, stale)` shows a game, whose report is stale if it has been out of date for long enough to notice.
 * `page.ruled(game)` is told of each report, and `page.refused(game, causes)` of a refusal; each returns whether it
 * changed the game so that another report is needed.
 * `page.hasMoreThanItsLog(game)` is true while taps wait for a ruling.
 * `page.prepare(game)` is awaited before each report, and `page.finish(game)` may trim or refuse a game that is leaving.
 */
export function keepGame(page) {
  const key = `referee.${page.name}`;
  let game = device.read(key);
  // A kept report is worded in the language of the page that asked for it.
  if (game && game.lang !== lang) game.ruled = false;
  if (game && game.edition !== pageEdition) Object.assign(game, { ruled: false, report: null });
  let edition = 0;
  let asking = null;
  let tag = null;
  // Why there is no current report; and why the table does not hold the game.
  let [unruled, unkept] = [null, null];
  // Whether the browser keeps the game; and whether the last look at its table failed.
  let [onDevice, unheard] = [true, false];

  // As it is stored and sent, and sharing nothing with the game.
  const log = (of = game) => JSON.parse(JSON.stringify({ ...of.table, hands: page.hands(of) }));
  const store = () => (onDevice = device.write(key, game));

  function notice() {
    if (unruled?.slow) return words.slow;
    if (unruled) return isPassing(unruled) ? (onDevice ? words.waiting : words.waitingUnkept) : unruled.detail;
    if (unkept?.status === 401) return `${words.onlyHere} ${game.live?.pen ? words.penWithdrawn : words.signInAgain}`;
    if (unkept && !unkept.rival) return `${words.onlyHere} ${unkept.detail}`;
    if (unheard && game.live?.handedOver) return words.notLive;
    return onDevice || game.live ? "" : words.noStorage;
  }

  function drawNotices() {
    Object.assign(byId("connection"), { hidden: !notice(), textContent: notice() });
    byId("rival").hidden = !unkept?.rival;
    for (const part of parts) part.draw();
  }

  function draw() {
    setup.draw();
    keepAwake(!byId("game").hidden);
    if (!game) return;
    drawNotices();
    byId("ruled-parts").hidden = !game.report;
    if (game.report) page.draw(game, !game.ruled && Boolean(unruled));
  }

  /** Resolves to whether the table holds the log. Without one the game goes on, on this device alone. */
  async function keepInTable(mine, wanted) {
    if (!mayWrite && !mine.live) return false;
    try {
      await bringInStep(mine, wanted, store);
      unkept = null;
    } catch (problem) {
      if (!problem.status) throw problem;
      unkept = problem;
      if (problem.status === 404 && mayWrite && mine.live) {
        mine.live = unkept = null;
        return keepInTable(mine, wanted);
      }
    }
    return !unkept;
  }

  /** The next look waits for a change from this answer, so all that its tag says is taken in with it. */
  function takeIn(live, got) {
    [tag, live.closed] = [got.tag, got.closed];
    live.wasClosed ||= got.closed;
  }

  async function reportOn(mine, wanted) {
    const got = (await keepInTable(mine, wanted)) && (await fetchScoring(mine.live));
    if (!got || got.version !== mine.live.version) return call("/scoring", wanted);
    takeIn(mine.live, got);
    return got.answer;
  }

  async function catchUp() {
    do {
      await page.prepare?.(game);
      const asked = edition;
      const report = await reportOn(game, log()).catch((problem) => {
        if (asked === edition && problem.status === 422 && page.refused?.(game, problem.errors)) edition += 1;
        if (asked === edition || !problem.status) throw problem;
      });
      if (asked !== edition) continue;
      Object.assign(game, { report, lang, edition: pageEdition });
      game.ruled = !page.ruled?.(game);
      store();
    } while (!game.ruled);
  }

  function ask() {
    if (asking) return asking;
    const slow = setTimeout(() => ((unruled ??= { slow: true }), draw()), SLOW_MS);
    asking = catchUp()
      .then(() => null, (problem) => problem)
      .then((problem) => {
        clearTimeout(slow);
        [asking, unruled, unheard] = [null, problem, false];
        if (problem instanceof Error) throw problem;
        draw();
      });
    return asking;
  }

  function change(edit) {
    edit(game);
    edition += 1;
    stopWaiting();
    game.ruled = false;
    byId("problem").replaceChildren();
    store();
    draw();
    ask();
  }

  function begin(next) {
    [unruled, unkept, tag] = [null, null, null];
    change(() => (game = next));
  }

  /** The game that a table holds. `seen` is its log, if that has been fetched. */
  async function gameAt(live, seen, unwritten) {
    const { answer: { hands, ...table }, version, closed } = seen ?? (await fetchTable(live, "/log"));
    const found = { table, report: (await fetchScoring(live)).answer, lang, edition: pageEdition };
    Object.assign(found, page.from({ ...table, hands }, unwritten));
    const { id, pen, shared = true, wasClosed } = live;
    return { ...found, live: { id, pen, shared, handedOver: true, version, closed, wasClosed: wasClosed || closed, log: log(found) } };
  }

  /** Sends what is waiting; or else follows what another device has recorded. */
  async function look() {
    if (!game || asking) return;
    if ([unruled, unkept].some((problem) => problem && isPassing(problem))) return navigator.onLine && ask();
    if (!isInStep(game, log())) return;
    unheard ||= !navigator.onLine;
    if (!navigator.onLine) return drawNotices();
    if (unheard) tag = null;
    const [asked, { live }] = [edition, game];
    try {
      const seen = await fetchTable(live, "/log", tag);
      const theirs = seen.answer && seen.version !== live.version && (await gameAt(live, seen));
      if (asked !== edition || asking) return;
      if (theirs) begin({ ...theirs, saved: game.saved });
      takeIn(game.live, seen);
      unheard = false;
      drawNotices();
      return seen.answer && "again";
    } catch (problem) {
      if (asked !== edition) return;
      if (isPassing(problem)) unheard = true;
      else unkept = problem;
      if (problem.status === 404) game.live = null;
    }
    drawNotices();
  }

  /** Resolves to whether the table holds the game, once it has been ruled on as it stands. */
  async function settle() {
    await ask();
    if (unruled) throw isPassing(unruled) ? { errors: [{ message: words.offline }] } : unruled;
    if (unkept?.rival) throw { errors: [{ message: words.chooseFirst }] };
    return isInStep(game, log());
  }

  async function keepMine() {
    Object.assign(game.live, { version: (await fetchTable(game.live, "")).version, log: null });
    await ask();
  }

  const takeTheirs = async () => begin({ ...(await gameAt(game.live)), saved: game.saved });

  /** Resolves to whether the game's table holds it, once it is fit to leave the page. */
  async function finish() {
    await settle();
    page.finish?.(game);
    if (!log().hands.length) throw { errors: [{ message: words.nothingYet }] };
    return settle();
  }

  const keeper = { page, game: () => game, isOnDevice: () => onDevice, log, change, draw, store, begin, gameAt, settle, finish };
  const setup = offerSetup(keeper);
  const parts = [offerSending(keeper), ...(byId("save") ? [offerSaving(keeper), offerSharing(keeper)] : [])];
  byId("keep-mine").addEventListener("click", () => attempt(byId("rival-problem"), keepMine));
  byId("take-theirs").addEventListener("click", () => attempt(byId("rival-problem"), takeTheirs));
  addEventListener("storage", (event) => {
    if (event.key !== key || !device.read(key)) return;
    [game, tag] = [device.read(key), null];
    edition += 1;
    stopWaiting();
    draw();
  });
  ignoreDoubleTaps();
  const lookNow = everySoOften(LOOK_MS, look);
  // Later, so that the page's script has its handle before anything is drawn.
  queueMicrotask(() => {
    draw();
    if (game && (!game.ruled || (game.live && !isInStep(game, log())))) ask();
    else lookNow();
    setup.followAddress();
  });
  return keeper;
}
