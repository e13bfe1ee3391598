// The Score sheet page. A row holds only what was tapped; places that follow from it and all sums come from the server.

import { byId, cards, confirmed, el, points, say, words } from "./common.js";
import { keepGame } from "./game.js";
import { picker } from "./picker.js";

const opened = new Set();
const blank = () => ({ places: [], chops: [], left: [], frozen: [], counts: [], instant: false });

function hands({ rows }) {
  return rows.map(({ places, chops, left, frozen, counts, instant }) => {
    if (instant && places.length) return { instant_win: places[0] };
    const held = (name) => left.filter((each) => each.player === name).flatMap((each) => each.cards);
    return {
      places,
      chops,
      frozen,
      left: Object.fromEntries(left.map(({ player }) => [player, held(player)])),
      cards_left: Object.fromEntries(counts),
    };
  });
}

function editRow(index, edit) {
  keeper.change(({ rows }) => {
    edit((rows[index] ??= blank()));
    while (rows.length && !rows.at(-1).places.length) rows.pop();
  });
}

async function askForCards(game, title) {
  byId("ask-title").textContent = title;
  byId("ask-player").replaceChildren(...game.table.players.map((name) => el("option", {}, name)));
  byId("ask-done").disabled = true;
  pack.show([]);
  if (!(await confirmed(byId("ask")))) return null;
  return { player: game.table.players[byId("ask-player").selectedIndex], cards: pack.picked() };
}

function cell(game, index, name, result) {
  const tapped = game.rows[index]?.places ?? [];
  const place = (game.ruled && result ? result.places : tapped).indexOf(name);
  const score = result?.scores ? points(result.scores[name]) : "";
  const state = [place < 0 ? words.noPlace : words.places[place], score].filter(Boolean).join(", ");
  const tap = () => editRow(index, (row) => (row.places.includes(name) ? row.places.splice(row.places.indexOf(name)) : row.places.push(name)));
  const attributes = {
    id: `cell-${index}-${game.table.players.indexOf(name)}`,
    class: `cell ${place < 0 ? "" : "placed"} ${place ? "" : "first"}`,
    "aria-label": say(words.tapPlace, { hand: index + 1, player: name, state }),
    click: tap,
  };
  return el("td", {}, el("button", attributes, score, el("small", {}, place < 0 ? "" : words.places[place])));
}

function facts(game, index, result) {
  const row = game.rows[index];
  const rules = game.report.ruleset;
  const scored = (fact) => game.report.scored_facts?.includes(fact);
  const losers = game.table.players.filter((name) => name !== row.places[0]);
  const id = (...parts) => ["fact", index, ...parts].join("-");
  const button = (name, label, click) => el("button", { id: id(name), click }, label);
  const tick = (name, label, checked, edit) =>
    el("label", { class: "inline" }, el("input", { id: id(name), type: "checkbox", checked, change: () => editRow(index, edit) }), label);
  const withCards = (title, edit) => async () => {
    const play = await askForCards(game, title);
    if (play) await edit(play);
  };
  const shown = (play) => [play.player, cards(play.cards)];

  const chop = (chain, i) =>
    el(
      "div",
      { class: "fact" },
      chain.flatMap((play, step) => [step ? "›" : "", ...shown(play)]),
      button(`again-${i}`, words.chopAgain, withCards(words.askChopper, (play) => editRow(index, (r) => r.chops[i].push(play)))),
      button(`unchop-${i}`, words.remove, () => editRow(index, (r) => r.chops.splice(i, 1))),
    );
  const leftover = (play, i) =>
    el("div", { class: "fact" }, `${words.cardsLeft}: `, shown(play), button(`unleft-${i}`, words.remove, () => editRow(index, (r) => r.left.splice(i, 1))));
  const addChop = withCards(words.askChopped, (chopped) =>
    withCards(words.askChopper, (chopper) => editRow(index, (r) => r.chops.push([chopped, chopper])))(),
  );
  const addLeft = withCards(words.askLeft, (play) => editRow(index, (r) => r.left.push(play)));
  const freeze = (name, i) =>
    tick(`frozen-${i}`, name, row.frozen.includes(name), (r) => (r.frozen = losers.filter((other) => r.frozen.includes(other) !== (other === name))));
  const count = (name, i) => {
    const input = ({ target }) => {
      const typed = /^(1[0-3]|\d)$/.test(target.value) ? [[name, +target.value]] : [];
      editRow(index, (r) => (r.counts = [...r.counts.filter(([other]) => other !== name), ...typed]));
    };
    const value = new Map(row.counts).get(name) ?? "";
    return el("label", { class: "inline" }, name, el("input", { id: id("count", i), inputmode: "numeric", maxlength: 2, value, input }));
  };
  const group = (legend, control) => el("fieldset", {}, el("legend", {}, legend), losers.map(control));

  const played = [
    row.chops.map(chop),
    row.left.map(leftover),
    el("div", { class: "fact" }, scored("chops") && button("chop", words.addChop, addChop), scored("left") && button("left", words.addLeft, addLeft)),
    scored("frozen") && group(words.frozen, freeze),
  ];
  const details = el(
    "details",
    { open: opened.has(index), toggle: ({ target }) => (target.open ? opened.add(index) : opened.delete(index)) },
    el("summary", { id: id("summary") }, words.details),
    !row.instant && played.flat(),
    rules.instant_wins.length > 0 && tick("instant", words.instantWin, row.instant, (r) => (r.instant = !r.instant)),
    el("ul", { class: "ledger" }, (result?.ledger ?? []).map((entry) => el("li", {}, entry.message))),
    el("div", { class: "fact" }, button("remove", words.removeHand, () => keeper.change(({ rows }) => rows.splice(index, 1)))),
  );
  const counts = scored("cards_left") && !row.instant && group(words.countLeft, count);
  return el("tr", {}, el("td", { class: "facts", colspan: game.table.players.length + 1 }, counts, details));
}

function draw(game) {
  const { players } = game.table;
  const { hands: results, totals, findings, winners, ruleset } = game.report;
  const focused = document.activeElement;
  const bodies = [...game.rows, null].map((row, index) => {
    const result = row && results[index];
    const places = el("tr", {}, el("th", { scope: "row" }, index + 1), players.map((name) => cell(game, index, name, result)));
    return el("tbody", {}, places, row && facts(game, index, result));
  });
  byId("sheet").replaceChildren(
    el("thead", {}, el("tr", {}, [words.handColumn, ...players].map((name) => el("th", { scope: "col" }, name)))),
    ...bodies,
    el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, words.total), players.map((name) => el("td", {}, points(totals[name]))))),
  );
  const again = focused.id && byId(focused.id);
  if (again && again !== focused) again.focus({ preventScroll: true });
  // Puts the caret back after the digits.
  if (again?.inputMode === "numeric") again.setSelectionRange(2, 2);
  const over = winners.length && (ruleset.target || ruleset.hand_limit);
  byId("status").textContent = over ? say(words.matchOver, { players: winners.join(", ") }) : "";
  byId("faults").hidden = !findings.length;
  byId("faults").replaceChildren(...findings.map((finding) => el("p", {}, finding.message)));
}

const pack = picker(byId("ask-picker"), (picked) => (byId("ask-done").disabled = !picked.length));
const keeper = keepGame("referee.sheet", { fresh: { rows: [] }, hands, draw });
