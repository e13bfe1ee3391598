// What Record and Score sheet share: keeping a game on the device and in a table, and having it ruled on.

import { attempt, byId, call, everySoOften, isPassing, words } from "./common.js";
import { offerSaving } from "./game-saving.js";
import { offerSetup } from "./game-setup.js";
import { offerSharing } from "./game-sharing.js";
import { bringInStep, fetchTable, isInStep, mayWrite } from "./game-table.js";
import { device } from "./storage.js";
import { ignoreDoubleTaps } from "./taps.js";

const LOOK_MS = 3000;
const SLOW_MS = 1500;
const { lang } = document.documentElement;

/**
 * A game has its log's heading as `table`, its last `report`, which is current if `ruled`, and the page's own state.
 *
 * `page.from(log)` is that state for a log, and `page.hands(game)` the reverse. `page.suits(item)` picks the listed
 * tables that are for this page. `page.draw(game, stale)` shows a game, whose report is stale if it has been out of
 * date for long enough to notice. `page.ruled(game)` is told of each report, and `page.refused(game, causes)` of a
 * refusal; each returns whether it changed the game so that another report is needed.
 * `page.finish(game)` may trim or refuse a game that is about to be saved, once `page.pending()` is done.
 */
export function keepGame(key, page) {
  let game = device.read(key);
  // A kept report is worded in the language of the page that asked for it.
  if (game && game.lang !== lang) game.ruled = false;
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
    saving.draw();
    sharing.draw();
  }

  function draw() {
    setup.draw();
    if (!game) return;
    drawNotices();
    page.draw(game, !game.ruled && Boolean(unruled));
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

  async function reportOn(mine, wanted) {
    const got = (await keepInTable(mine, wanted)) && (await fetchTable(mine.live, "/report"));
    if (!got || got.version !== mine.live.version) return call("/v1/validations", wanted);
    tag = got.tag;
    return got.answer;
  }

  async function catchUp() {
    do {
      const asked = edition;
      const report = await reportOn(game, log()).catch((problem) => {
        if (asked === edition && problem.status === 422 && page.refused?.(game, problem.errors)) edition += 1;
        if (asked === edition || !problem.status) throw problem;
      });
      if (asked !== edition) continue;
      Object.assign(game, { report, lang });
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
  async function gameAt(live, seen) {
    const { answer: { hands, ...table }, version, closed } = seen ?? (await fetchTable(live, "/log"));
    const found = { table, ...page.from({ ...table, hands }), report: (await fetchTable(live, "/report")).answer };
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
    const [asked, { live }] = [edition, game];
    try {
      const seen = await fetchTable(live, "/log", tag);
      const theirs = seen.answer && seen.version !== live.version && (await gameAt(live, seen));
      if (asked !== edition || asking) return;
      if (theirs) begin({ ...theirs, saved: game.saved });
      [tag, unheard, live.closed] = [seen.tag, false, seen.closed];
      live.wasClosed ||= seen.closed;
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
    await page.pending?.();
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

  const keeper = { page, game: () => game, log, change, draw, store, begin, gameAt, settle };
  const [setup, saving, sharing] = [offerSetup(keeper), offerSaving(keeper), offerSharing(keeper)];
  byId("keep-mine").addEventListener("click", () => attempt(byId("rival-problem"), keepMine));
  byId("take-theirs").addEventListener("click", () => attempt(byId("rival-problem"), takeTheirs));
  addEventListener("storage", (event) => {
    if (event.key !== key || !device.read(key)) return;
    game = device.read(key);
    edition += 1;
    draw();
  });
  ignoreDoubleTaps();
  everySoOften(LOOK_MS, look);
  // Later, so that the page's script has its handle before anything is drawn.
  queueMicrotask(() => {
    draw();
    if (game && (!game.ruled || (game.live && !isInStep(game, log())))) ask();
    else look();
    setup.followAddress();
  });
  return keeper;
}
