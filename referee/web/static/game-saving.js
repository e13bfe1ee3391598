// Saving a game to the archive. `saved` is the match that it was last saved as, with `savedLog`.

import { agreed, attempt, byId, chosen, el, root, same, say, storeMatch, words } from "./common.js";
import { callTable, isInStep, mayWrite } from "./game-table.js";

export function offerSaving(keeper) {
  const wasSaved = (game) => game.saved || game.live?.wasClosed;
  const isSaved = (game) => (game.live?.closed && isInStep(game, keeper.log())) || (game.saved && same(game.savedLog, keeper.log()));

  async function store(game, inTable, how) {
    const query = new URLSearchParams(how);
    const sent = inTable ? callTable(game.live, `/close?${new URLSearchParams({ ...how, after: game.live.version })}`) : storeMatch(query, keeper.log());
    return sent.catch((problem) => {
      // The earlier match may be gone, void or another key's.
      if (!how.replaces || ![403, 404, 409].includes(problem.status)) throw problem;
      return store(game, inTable, {});
    });
  }

  async function save() {
    const inTable = await keeper.finish();
    const game = keeper.game();
    const { unscored } = game.report;
    /** @type {object} */
    let terms = game.saved && !game.live?.pen ? { replaces: game.saved } : {};
    if (!isSaved(game)) {
      if (unscored.length && !(await agreed(say(words.saveUnscored, { hands: unscored.join(", ") }), words.saveAnyway))) return;
      const ways = game.live?.pen ? { replace: words.howToSave.replace } : words.howToSave;
      const how = wasSaved(game) ? await chosen(words.savedBefore, ways) : "replace";
      if (!how) return;
      if (how === "another") terms = inTable ? { another: true } : {};
    }
    const { id } = (await store(game, inTable, terms)) ?? {};
    if (!id) return;
    Object.assign(game, { saved: id, savedLog: keeper.log() });
    if (inTable) game.live.closed = true;
    keeper.store();
    keeper.draw();
    if (mayWrite) location.assign(`${root}/matches/${id}`);
  }

  function draw() {
    const game = keeper.game();
    const link = game.saved && mayWrite ? el("a", { href: `${root}/matches/${game.saved}` }, words.seeSaved) : "";
    const said = isSaved(game) ? words.isSaved : wasSaved(game) ? words.changedSinceSaved : words.notSaved;
    if (byId("saved").textContent !== `${said} ${link.textContent ?? ""}`) byId("saved").replaceChildren(said, " ", link);
  }

  byId("save").addEventListener("click", () => attempt(byId("problem"), save));
  return { draw };
}
