// An evening leaves the device: as a link, QR codes, a workbook or a file.

import { showCode } from "./codes.js";
import { attempt, byId, call, download, words } from "./common.js";
import { inParts } from "./evening-links.js";
import { isKeptForGood } from "./evenings.js";

export function offerSending(keeper) {
  const name = (ending) => `tien-len-${keeper.game().table.played_at?.slice(0, 10) ?? "game"}.${ending}`;
  const asText = (path, ending, type) => async (log) => download(new Blob([(await call(path, log)).text], { type }), name(ending));
  const ways = {
    "send-link": async (log) => {
      const { packed } = await call("/evening/link", log);
      const page = `${location.origin}${location.pathname}#${new URLSearchParams({ unwritten: JSON.stringify(keeper.page.unwritten(keeper.game())) })}`;
      await showCode(`${page}&log=${packed}`, words.eveningCode, inParts(packed).map((part) => `${page}&${part}`));
    },
    "send-workbook": async (log) => download(await call("/evening/workbook", log), name("xlsx")),
    "send-file": asText("/evening/file", "json", "application/json"),
    download: asText("/transcript", "txt", "text/plain"),
  };
  for (const [id, way] of Object.entries(ways)) {
    byId(id).addEventListener("click", () => attempt(byId("problem"), () => keeper.finish().then(() => way(keeper.log()))));
  }
  return { draw: () => byId("kept") && isKeptForGood().then((isSo) => (byId("kept").hidden = isSo)) };
}
