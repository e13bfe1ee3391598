// Saving a game to the archive, and downloading it. `saved` is the match that it was last saved as, with `savedLog`.

import { agreed, attempt, byId, call, chosen, download, el, root, same, say, storeMatch, words } from "./common.js";
import { callTable, isInStep, mayWrite } from "./game-table.js";

/** The numbers of the hands that are over and have no score. */
export function unscoredHands({ hands, position }) {
  return (position ? hands.slice(0, -1) : hands).flatMap((hand, index) => (hand.scores ? [] : [index + 1]));
}

/** Only whole hands count, so that no part of a score passes for a total. */
export function totalOf({ table, report }, name) {
  const of = (scores) => (scores && Object.hasOwn(scores, name) ? scores[name] : 0);
  return report.hands.reduce((total, hand) => total + of(hand.scores), of(table.start?.totals));
}

export function offerSaving(keeper) {
  const wasSaved = (game) => game.saved || game.live?.wasClosed;
  const isSaved = (game) => (game.live?.closed && isInStep(game, keeper.log())) || (game.saved && same(game.savedLog, keeper.log()));

  /** Resolves to whether the game's table holds it. */
  async function finish() {
    await keeper.settle();
    keeper.page.finish?.(keeper.game());
    if (!keeper.log().hands.length) throw { errors: [{ message: words.nothingYet }] };
    return keeper.settle();
  }

  async function store(game, inTable, replaces) {
    const query = replaces ? `?replaces=${replaces}` : "";
    const sent = inTable ? callTable(game.live, `/close${query}${query ? "&" : "?"}after=${game.live.version}`) : storeMatch(query, keeper.log());
    return sent.catch((problem) => {
      // The earlier match may be gone, void or another key's.
      if (!replaces || ![403, 404, 409].includes(problem.status)) throw problem;
      return store(game, inTable, null);
    });
  }

  /** Its table would replace the earlier match, so the game moves to another. */
  async function startAfresh(game) {
    if (game.live) await callTable(game.live, "", undefined, "DELETE");
    game.live = game.saved = null;
    return keeper.settle();
  }

  async function save() {
    let inTable = await finish();
    const game = keeper.game();
    const unscored = unscoredHands(game.report);
    if (!isSaved(game)) {
      if (unscored.length && !(await agreed(say(words.saveUnscored, { hands: unscored.join(", ") }), words.saveAnyway))) return;
      const ways = game.live?.pen ? { replace: words.howToSave.replace } : words.howToSave;
      const how = wasSaved(game) ? await chosen(words.savedBefore, ways) : "replace";
      if (!how) return;
      if (how === "another") inTable = await startAfresh(game);
    }
    const { id } = (await store(game, inTable, game.live?.pen ? null : game.saved)) ?? {};
    if (!id) return;
    Object.assign(game, { saved: id, savedLog: keeper.log() });
    if (inTable) game.live.closed = true;
    keeper.store();
    keeper.draw();
    if (mayWrite) location.assign(`${root}/matches/${id}`);
  }

  async function downloadTranscript() {
    await finish();
    const { text } = await call("/transcript", keeper.log());
    download(new Blob([text], { type: "text/plain" }), `tien-len-${keeper.game().table.played_at?.slice(0, 10) ?? "game"}.txt`);
  }

  function draw() {
    const game = keeper.game();
    const link = game.saved && mayWrite ? el("a", { href: `${root}/matches/${game.saved}` }, words.seeSaved) : "";
    const said = isSaved(game) ? words.isSaved : wasSaved(game) ? words.changedSinceSaved : words.notSaved;
    if (byId("saved").textContent !== `${said} ${link.textContent ?? ""}`) byId("saved").replaceChildren(said, " ", link);
  }

  byId("save").addEventListener("click", () => attempt(byId("problem"), save));
  byId("download").addEventListener("click", () => attempt(byId("problem"), downloadTranscript));
  return { draw };
}
