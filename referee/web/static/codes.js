// The dialog that shows an address as QR codes.

import { byId, call, copyFrom, say, words } from "./common.js";

const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** `parts` are the addresses to scan one after another, where `url` is too long for one code. */
export async function showCode(url, { title, how }, parts = [url]) {
  const images = await Promise.all(parts.map((part) => call("/qr", part)));
  const show = (at) => {
    byId("code").src = images[at].image;
    byId("next-code").textContent = say(words.nextCode, { number: at + 1, count: parts.length });
    byId("next-code").onclick = () => show((at + 1) % parts.length);
  };
  show(0);
  [byId("code-title").textContent, byId("code-how").textContent, byId("code-url").value] = [title, how, url];
  [byId("code-local").hidden, byId("next-code").hidden, byId("code-copied").textContent] = [!isLoopback, parts.length < 2, ""];
  byId("code-dialog").showModal();
}

byId("copy-code").addEventListener("click", () => copyFrom(byId("code-url"), byId("code-copied")));
