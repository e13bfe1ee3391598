// The page that follows somebody else's game. The server draws it, and answers 304 while nothing has changed.

import { byId, everySoOften, exchange, root, words } from "./common.js";

let tag = null;

function warn(text) {
  Object.assign(byId("connection"), { hidden: !text, textContent: text });
  byId("watched").classList.toggle("stale", Boolean(text));
}

async function look() {
  try {
    const seen = await exchange(`${location.pathname.slice(root.length)}?part`, { method: "GET", tag, patience: 5000 });
    warn("");
    if (!seen.answer) return;
    const scrolled = document.querySelector("#watched .scroll")?.scrollLeft;
    tag = seen.tag;
    // The server's template has escaped every name in this.
    byId("watched").innerHTML = seen.answer.html;
    document.querySelector("#watched .scroll")?.scrollTo(scrolled ?? 0, 0);
    byId("spoken").textContent = byId("status").textContent;
  } catch (problem) {
    warn(problem.status === 404 ? words.noLongerShown : words.notLive);
    return problem.status === 404;
  }
}

everySoOften(2000, look);
