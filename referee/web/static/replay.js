// Steps through the hands of the ruling on the page. The server works out the steps, a hand at a time.

import { attempt, byId, card, cards, el, fragment, say, standing, words } from "./common.js";

const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", f: "fault", F: "fault" };
let replay = null;
let at = { hand: 1, move: 0 };
let asked = 0;

const within = (value, least, most) => Math.min(most, Math.max(least, Math.trunc(value) || 0));
const own = (object, name, otherwise) => (Object.hasOwn(object, name) ? object[name] : otherwise);

const MOVES = {
  first: () => ({ ...at, move: 0 }),
  back: () => ({ ...at, move: at.move - 1 }),
  forward: () => ({ ...at, move: at.move + 1 }),
  last: () => ({ ...at, move: Infinity }),
  fault: () => replay.faults.find((f) => f.hand > at.hand || (f.hand === at.hand && f.move > at.move)) ?? replay.faults[0] ?? at,
};

/** With the record, where the address holds it. */
function addressOf({ hand, move }) {
  const address = fragment();
  address.set("hand", hand);
  address.set("move", move);
  return `#${address}`;
}

function seat(name, step) {
  const held = own(step.held, name, []);
  const count = own(step.cards_left, name, held.length || null);
  const backs = Array.from({ length: Math.max(0, count - held.length) }, () => el("span", { class: "card back" }));
  return el(
    "li",
    { class: step.turn === name && "turn" },
    el("p", {}, el("b", {}, name), el("span", { class: "tag" }, standing(step, name)), el("span", {}, count ? say(words.cardCount, { count }) : "")),
    el("span", { class: "cards" }, held.map((code) => card(code)), backs),
  );
}

/** Resolves to whether the move is now shown. It is not where the server fails, or another was asked for since. */
async function show(hand, move) {
  const [mine, { hands, fetchHand }] = [++asked, replay];
  hand = within(hand, 1, hands.length);
  if (!hands[hand - 1]) await attempt(byId("replay-problem"), async () => (hands[hand - 1] = await fetchHand(hand)));
  if (mine !== asked) return false;
  if (hands[hand - 1]) draw(hand, move);
  else byId("replay-hand").value = at.hand;
  return Boolean(hands[hand - 1]);
}

function draw(hand, move) {
  const { players, steps } = replay.hands[hand - 1];
  byId("replay-problem").replaceChildren();
  at = { hand, move: within(move, 0, steps.length) };
  const step = steps[at.move - 1] ?? { held: replay.hands[hand - 1].deal, cards_left: {}, gone: {}, passed: [], said: "" };
  const fault = replay.faults.find((each) => each.hand === hand && each.move === at.move);

  byId("replay-hand").value = hand;
  byId("stepper").hidden = !steps.length;
  byId("replay-seats").parentElement.hidden = !steps.length && !Object.keys(step.held).length;
  Object.assign(byId("replay-move"), { max: steps.length, value: at.move });
  byId("replay-link").href = addressOf(at);
  byId("replay-link").textContent = at.move ? say(words.moveOf, { move: at.move, count: steps.length }) : words.beforePlay;
  byId("replay-said").textContent = step.said;
  Object.assign(byId("replay-fault"), { hidden: !fault, textContent: fault?.message ?? "" });
  byId("replay-table").replaceChildren(...(step.table ? [cards(step.table.cards), say(words.playedBy, step.table)] : [words.emptyTable]));
  byId("replay-seats").replaceChildren(...players.map((name) => seat(name, step)));
  document.querySelectorAll("[data-ledger]").forEach((ledger) => (ledger.hidden = +ledger.dataset.ledger !== hand));
}

async function go({ hand, move }) {
  if (await show(hand, move)) history.replaceState(null, "", byId("replay-link").href);
}

function followAddress() {
  const address = fragment();
  if (!replay || !address.has("hand")) return false;
  show(+address.get("hand"), +address.get("move"));
  byId("replay").focus();
  return true;
}

/** Call whenever a ruling has been put on the page. Returns whether the address led to a move. */
export function startReplay(fetchHand) {
  asked++;
  const section = byId("replay");
  replay = section && { ...JSON.parse(section.dataset.replay), fetchHand };
  if (!replay) return false;
  const first = replay.faults[0] ?? { hand: 1, move: 1 };
  show(first.hand, first.move);
  byId("replay-hand").addEventListener("change", (event) => go({ hand: +event.target.value, move: 1 }));
  byId("replay-move").addEventListener("input", (event) => go({ ...at, move: +event.target.value }));
  section.querySelectorAll("[data-step]").forEach((button) => button.addEventListener("click", () => go(MOVES[button.dataset.step]())));
  for (const link of document.querySelectorAll("a[data-move]")) {
    link.href = addressOf(link.dataset);
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      go(link.dataset);
      section.focus();
    });
  }
  return followAddress();
}

addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, select:not(#replay-hand), textarea, dialog, .scroll");
  const scrolls = !event.key.startsWith("Arrow") && !event.target.closest("#replay");
  if (!replay || !Object.hasOwn(KEYS, event.key) || typing || scrolls || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  go(MOVES[KEYS[event.key]]());
});
