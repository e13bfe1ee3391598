// The page that follows somebody else's game. The server draws it, and answers once something has changed.

import { byId, everySoOften, exchange, root, words } from "./common.js";

let tag = null;

function warn(text, badge) {
  Object.assign(byId("connection"), { hidden: !text, textContent: text });
  byId("watched").classList.toggle("stale", Boolean(text));
  if (badge) Object.assign(byId("liveness"), { className: "badge", textContent: badge });
}

async function look() {
  try {
    const seen = await exchange(`${location.pathname.slice(root.length)}?part`, { method: "GET", tag, patience: 5000, waits: true });
    if (!seen.answer) return;
    warn("");
    const scrolled = document.querySelector("#watched .scroll")?.scrollLeft;
    tag = seen.tag;
    // The server's template has escaped every name in this.
    byId("watched").innerHTML = seen.answer.html;
    document.querySelector("#watched .scroll")?.scrollTo(scrolled ?? 0, 0);
    byId("spoken").textContent = byId("status").textContent;
    return "again";
  } catch (problem) {
    tag = null;
    warn(problem.status === 404 ? words.noLongerShown : words.notLive, words.notLiveBadge);
    return problem.status === 404 && "done";
  }
}

everySoOften(1000, look)();
