// QR codes that let other phones watch a game, or take over recording it.

import { showCode } from "./codes.js";
import { attempt, byId, call, words } from "./common.js";
import { callTable, mayWrite } from "./game-table.js";

export function offerSharing(keeper) {
  async function table() {
    if (await keeper.settle()) return keeper.game().live;
    throw mayWrite ? { errors: [{ message: byId("connection").textContent }] } : { status: 401, errors: [] };
  }

  async function show() {
    const live = await table();
    const { url } = await callTable(live, "/share");
    live.shared = true;
    await showCode(url, words.watchCode);
  }

  async function handOver() {
    const live = await table();
    const unwritten = JSON.stringify(keeper.page.unwritten(keeper.game()));
    const { pen } = await call(`/tables/${live.id}/pen`, undefined, "POST", live.pen);
    live.shared = live.handedOver = true;
    await showCode(`${location.origin}${location.pathname}#${new URLSearchParams({ table: live.id, pen, unwritten })}`, words.handoverCode);
  }

  async function withdraw() {
    const { live } = keeper.game();
    await callTable(live, "/share", undefined, "DELETE");
    live.shared = false;
  }

  for (const [id, action] of Object.entries({ show, "hand-over": handOver, withdraw })) {
    byId(id).addEventListener("click", () => attempt(byId("problem"), () => action().then(() => (keeper.store(), keeper.draw()))));
  }
  return { draw: () => (byId("withdraw").hidden = !keeper.game().live?.shared) };
}
