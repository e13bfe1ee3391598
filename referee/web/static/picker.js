// The 52 cards as toggle buttons, with one tab stop and arrow keys.

import { card, el } from "./common.js";

export const RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"];
const SUITS = ["S", "C", "D", "H"];
const ARROWS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -SUITS.length, ArrowRight: SUITS.length };

export function picker(place, onChange) {
  const codes = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
  const buttons = codes.map((code) => card(code, "button"));
  let picked = [];

  function show(chosen, played = null) {
    picked = chosen;
    buttons.forEach((button, index) => {
      button.setAttribute("aria-pressed", picked.includes(codes[index]));
      if (played) button.classList.toggle("played", played.includes(codes[index]));
    });
  }

  buttons.forEach((button, index) => {
    Object.assign(button, { type: "button", tabIndex: index ? -1 : 0 });
    button.addEventListener("click", () => {
      show(codes.filter((code, other) => picked.includes(code) !== (other === index)));
      onChange(picked);
    });
    button.addEventListener("focus", () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      buttons[index + ARROWS[event.key]]?.focus();
    });
  });
  const ranks = RANKS.map((_, rank) => el("div", { class: "rank" }, buttons.slice(4 * rank, 4 * rank + 4)));
  place.classList.add("picker");
  place.append(...ranks);
  show([]);
  return { show, picked: () => picked };
}
