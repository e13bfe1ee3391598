// A long or wide sheet scrolls in its box, which should open at the first thing marked in it.

import { byId } from "./common.js";

export function revealFirstMark() {
  const [box, mark] = [byId("grid"), document.querySelector("#grid :is(.faulty, .odd)")];
  if (!mark) return;
  const [outer, inner] = [box, mark.cells?.[0] ?? mark].map((each) => each.getBoundingClientRect());
  const past = (edge, size) => (inner[edge] > outer[edge] ? inner[edge] - outer[edge] + outer[size] / 3 : 0);
  box.scrollBy(past("right", "width"), past("bottom", "height"));
}
