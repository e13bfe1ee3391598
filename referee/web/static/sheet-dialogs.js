// What the Score sheet page asks in a dialog. Each resolves to null if it is cancelled.

import { byId, confirmed, el, words } from "./common.js";
import { picker } from "./picker.js";
import { SEATS } from "./sheet-rows.js";

const pack = picker(byId("ask-picker"), (picked) => (byId("ask-done").disabled = !picked.length));

export async function askForCards(players, title) {
  byId("ask-title").textContent = title;
  const unchosen = el("option", { value: "", hidden: true }, words.choosePlayer);
  byId("ask-player").replaceChildren(unchosen, ...players.map((name) => el("option", { selected: players.length === 1 }, name)));
  byId("ask-done").disabled = true;
  pack.show([]);
  if (!(await confirmed(byId("ask")))) return null;
  return { player: players[byId("ask-player").selectedIndex - 1], cards: pack.picked() };
}

export async function askWhoIsDealtIn(everyone, players) {
  const tick = (name) => {
    const change = ({ target }) => {
      players = everyone.filter((other) => (other === name ? target.checked : players.includes(other)));
      byId("deal-done").disabled = players.length < SEATS.least || players.length > SEATS.most;
    };
    return el("label", { class: "inline" }, el("input", { type: "checkbox", checked: players.includes(name), change }), name);
  };
  byId("deal-players").replaceChildren(...everyone.map(tick));
  byId("deal-done").disabled = false;
  return (await confirmed(byId("deal"))) ? players : null;
}
