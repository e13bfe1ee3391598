// Drawing and tapping on a page that changes under the finger.

const DOUBLE_TAP_MS = 300;
const SAME_SPOT = 12;

function update(node, wanted) {
  if (node.nodeType === Node.TEXT_NODE) return node.data === wanted.data ? node : Object.assign(node, { data: wanted.data });
  for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  for (const name of ["onclick", "oninput", "onchange", "ontoggle"]) node[name] = wanted[name];
  if (node.nodeName === "INPUT") {
    node.checked = wanted.checked;
    if (node.value !== wanted.value) node.value = wanted.value;
  }
  redraw(node, [...wanted.childNodes]);
  return node;
}

/** Gives `place` these children, keeping the nodes that it has: a field stays focused, and a tap under way lands. */
export function redraw(place, children) {
  const spare = [...place.childNodes];
  const nodes = children.filter(Boolean).map((wanted) => {
    const at = spare.findIndex((node) => node.nodeName === wanted.nodeName && node.id === wanted.id);
    return at < 0 ? wanted : update(spare.splice(at, 1)[0], wanted);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => place.childNodes[index] === node || place.insertBefore(node, place.childNodes[index] ?? null));
}

/** A double tap counts once, even where the first tap puts something else under the finger. */
export function ignoreDoubleTaps() {
  let last = null;
  const guard = (event) => {
    const button = event.target.closest("button:not([data-repeats])");
    const sameSpot = last && (button === last.button || Math.hypot(event.pageX - last.x, event.pageY - last.y) < SAME_SPOT);
    if (event.detail && sameSpot && event.timeStamp - last.time < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else last = button && { button, x: event.pageX, y: event.pageY, time: event.timeStamp };
  };
  addEventListener("click", guard, true);
  addEventListener("input", () => (last = null), true);
}
