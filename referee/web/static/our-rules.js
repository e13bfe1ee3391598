// The "Our rules" page.

import { byId, words } from "./common.js";

byId("print").addEventListener("click", () => print());
byId("copy").addEventListener("click", async () => {
  byId("address").select();
  try {
    await navigator.clipboard.writeText(byId("address").value);
    byId("copied").textContent = words.copied;
  } catch {
    byId("copied").textContent = words.copyByHand;
  }
});
