// What a row of the Score sheet page says besides its places: only what the table's rules score.

import { cards, el, ledger, words } from "./common.js";
import { askForCards } from "./sheet-dialogs.js";
import { typedFor, withTyped } from "./sheet-rows.js";

const opened = new Set();

/** `hand` is the row as `sheet.js` draws it. */
export function facts(hand, { ruleset, scored_facts: scoredFacts }) {
  const { index, row, players, result, edit } = hand;
  const scored = (fact) => scoredFacts?.includes(fact);
  const losers = players.filter((name) => name !== row.places[0]);
  const id = (...parts) => ["fact", index, ...parts].join("-");
  const button = (name, label, click) => el("button", { id: id(name), click }, label);
  const tick = (name, label, checked, toggle) =>
    el("label", { class: "inline" }, el("input", { id: id(name), type: "checkbox", checked: Boolean(checked), change: () => edit(toggle) }), label);
  const withCards = (title, use) => async () => {
    const play = await askForCards(players, title);
    if (play) await use(play);
  };
  const shown = (play) => [play.player, cards(play.cards)];

  const chop = (chain, i) =>
    el(
      "div",
      { class: "fact" },
      chain.flatMap((play, step) => [step ? "›" : "", ...shown(play)]),
      button(`again-${i}`, words.chopAgain, withCards(words.askChopper, (play) => edit((r) => r.chops[i].push(play)))),
      button(`unchop-${i}`, words.remove, () => edit((r) => r.chops.splice(i, 1))),
    );
  const leftover = (play, i) =>
    el("div", { class: "fact" }, `${words.cardsLeft}: `, shown(play), button(`unleft-${i}`, words.remove, () => edit((r) => r.left.splice(i, 1))));
  const addChop = withCards(words.askChopped, (chopped) => withCards(words.askChopper, (chopper) => edit((r) => r.chops.push([chopped, chopper])))());
  const addLeft = withCards(words.askLeft, (play) => edit((r) => r.left.push(play)));
  const freeze = (name, i) =>
    tick(`frozen-${i}`, name, row.frozen.includes(name), (r) => (r.frozen = losers.filter((other) => r.frozen.includes(other) !== (other === name))));
  const blame = (name, i) => tick(`blamed-${i}`, name, row.blamed === name, (r) => (r.blamed = r.blamed === name ? null : name));
  const count = (name, i) => {
    const input = ({ target }) => edit((r) => (r.counts = withTyped(r.counts, name, target.value)));
    const attributes = { id: id("count", i), inputmode: "numeric", maxlength: 2, value: typedFor(row.counts, name), input };
    return el("label", { class: "inline" }, name, el("input", { ...attributes, "aria-invalid": String(hand.isRefused("cards_left", name)) }));
  };
  const group = (legend, control) => el("fieldset", {}, el("legend", {}, legend), losers.map(control));

  const played = [
    row.chops.map(chop),
    row.left.map(leftover),
    el("div", { class: "fact" }, scored("chops") && button("chop", words.addChop, addChop), scored("left") && button("left", words.addLeft, addLeft)),
    scored("frozen") && group(words.frozen, freeze),
    scored("blamed") && group(words.blamed, blame),
    scored("last_play") && tick("three", words.onThree, row.onThree, (r) => (r.onThree = !r.onThree)),
  ];
  const details = el(
    "details",
    { open: opened.has(index), toggle: ({ target }) => (target.open ? opened.add(index) : opened.delete(index)) },
    el("summary", { id: id("summary") }, hand.isTyped ? words.changeHand : words.details),
    !hand.isTyped && [
      ...(row.instant ? [] : played.flat()),
      ruleset.instant_wins.length > 0 && tick("instant", words.instantWin, row.instant, (r) => (r.instant = !r.instant)),
      el("ul", { class: "ledger" }, ledger(result?.ledger)),
    ],
    el("div", { class: "fact" }, hand.dealButton, button("remove", words.removeHand, hand.remove)),
  );
  return [scored("cards_left") && !row.instant && group(words.countLeft, count), details];
}
