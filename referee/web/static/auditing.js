// Auditing the whole archive, a page of it at a time.

import { attempt, byId, call, el, root, say, words } from "./common.js";

const MOST_LISTED = 200;
const found = ({ id, message }) => el("li", {}, message, " ", id && el("a", { href: `${root}/matches/${encodeURIComponent(id)}` }, words.audit.match));

async function audit(checkpoint) {
  const [counts, status, list] = [{ checked: 0, problems: 0 }, byId("audited"), byId("audit-found")];
  list.replaceChildren();
  Object.assign(status, { className: "", textContent: "" });
  /** @type {object} */
  let asked = checkpoint ? { checkpoint } : {};
  while (asked) {
    const page = await call("/v1/audits", asked);
    counts.checked += page.checked;
    counts.problems += page.problems.length;
    list.append(...[...page.problems, ...page.changed_rulings].slice(0, MOST_LISTED - list.children.length).map(found));
    status.textContent = say(words.audit.going, counts);
    asked = page.next_cursor && { cursor: page.next_cursor };
  }
  Object.assign(status, { className: counts.problems ? "notice bad" : "panel", textContent: say(words.audit[counts.problems ? "failed" : "ok"], counts) });
}

byId("audit")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.target.querySelector("button");
  button.disabled = true;
  await attempt(byId("problem"), () => audit(event.target.elements.checkpoint.value.trim()));
  button.disabled = false;
});
