// What a row of the Score sheet page says besides its places: only what the table's rules score.

import { cards, el, ledger, words } from "./common.js";
import { askForCards } from "./sheet-dialogs.js";
import { typedFor, withTyped } from "./sheet-rows.js";

const [opened, unfolded] = [new WeakSet(), new WeakSet()];

/** `hand` is the row as `sheet.js` draws it. */
export function facts(hand, report) {
  const { index, row, players, result, edit } = hand;
  const scored = (fact) => !hand.isTyped && !row.instant && report.facts.includes(fact);
  const besides = (player) => players.filter((name) => name !== player);
  const losers = besides(row.places[0]);
  const id = (...parts) => ["fact", index, ...parts].join("-");
  const button = (name, label, click) => el("button", { id: id(name), click }, label);
  const tick = (name, label, checked, toggle) =>
    el("label", { class: "inline" }, el("input", { id: id(name), type: "checkbox", checked: Boolean(checked), change: () => edit(toggle) }), label);
  const withCards = (among, title, use) => async () => {
    const play = await askForCards(among, title);
    if (play) await use(play);
  };
  const chopOf = (chopped, use) => withCards(besides(chopped.player), words.askChopper, use);
  const shown = (play) => [play.player, cards(play.cards)];

  const chop = (chain, i) =>
    el(
      "div",
      { class: "fact" },
      chain.flatMap((play, step) => [step ? "›" : "", ...shown(play)]),
      button(`again-${i}`, words.chopAgain, chopOf(chain.at(-1), (play) => edit((r) => r.chops[i].push(play)))),
      button(`unchop-${i}`, words.remove, () => hand.removeFact((r) => r.chops.splice(i, 1))),
    );
  const leftover = (play, i) =>
    el("div", { class: "fact" }, `${words.cardsLeft}: `, shown(play), button(`unleft-${i}`, words.remove, () => hand.removeFact((r) => r.left.splice(i, 1))));
  const addChop = withCards(players, words.askChopped, (chopped) => chopOf(chopped, (chopper) => edit((r) => r.chops.push([chopped, chopper])))());
  const addLeft = withCards(losers, words.askLeft, (play) => edit((r) => r.left.push(play)));
  const freeze = (name, i) =>
    tick(`frozen-${i}`, name, row.frozen.includes(name), (r) => (r.frozen = players.filter((other) => r.frozen.includes(other) !== (other === name))));
  const blame = (name, i) => tick(`blamed-${i}`, name, row.blamed === name, (r) => (r.blamed = r.blamed === name ? null : name));
  const count = (name) => {
    const input = ({ target }) => edit((r) => (r.counts = withTyped(r.counts, name, target.value)));
    const seat = players.indexOf(name);
    const attributes = { id: id("count", seat), inputmode: "numeric", maxlength: 2, autocomplete: "off", value: typedFor(row.counts, name), input };
    return el("label", { id: id("counted", seat), class: "inline" }, name, el("input", { ...attributes, "aria-invalid": String(hand.isRefused("counts", name)) }));
  };
  const group = (name, legend, control) => el("fieldset", { id: id(name) }, el("legend", {}, legend), losers.map(control));

  // In sight for the hand that is being entered, and wherever they apply. To fold them again would move the next row.
  const mayBeInstant = !hand.isTyped && report.facts.includes("instant_win");
  const marks = [
    scored("frozen") && group("frozen", words.frozen, freeze),
    mayBeInstant && tick("instant", words.instantWin, row.instant, (r) => (r.instant = !r.instant)),
  ];
  if (hand.isNewest || row.instant || row.frozen.length > 0) unfolded.add(row);
  const inSight = unfolded.has(row);
  const details = el(
    "details",
    { id: id("details"), open: opened.has(row), toggle: ({ target }) => (target.open ? opened.add(row) : opened.delete(row)) },
    el("summary", {}, hand.isTyped || !inSight ? words.changeHand : words.details),
    inSight ? [] : marks,
    row.instant ? [] : [...row.chops.map(chop), ...row.left.map(leftover)],
    el("div", { class: "fact" }, scored("chops") && button("chop", words.addChop, addChop), scored("left") && button("left", words.addLeft, addLeft)),
    scored("blamed") && group("blamed", words.blamed, blame),
    scored("last_play") && tick("three", words.onThree, row.onThree, (r) => (r.onThree = !r.onThree)),
    !hand.isTyped && el("ul", { class: "ledger" }, ledger(result?.ledger)),
    el("div", { class: "fact" }, hand.dealButton, button("remove", words.removeHand, hand.remove)),
  );
  return [scored("cards_left") && group("counts", words.countLeft, count), ...(inSight ? marks : []), details];
}
