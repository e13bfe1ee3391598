// In the phone app, the referee runs in a worker, and no request leaves the page.

import { device } from "./storage.js";

const LANGUAGE = "referee.language";
const byId = (id) => document.getElementById(id);
const { lang } = document.documentElement;

/** With no server to remember the language, the device does. Returns whether the page gives way to the other one. */
function followLanguage() {
  const other = byId("language");
  const address = () => other.pathname + location.search + location.hash;
  other.addEventListener("click", () => {
    device.write(LANGUAGE, other.lang);
    other.href = address();
  });
  const liked = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => [lang, other.lang].includes(code));
  if (!device.read(LANGUAGE)) device.write(LANGUAGE, lang === "en" ? (liked ?? lang) : lang);
  const givesWay = device.read(LANGUAGE) === other.lang;
  if (givesWay) location.replace(address());
  return givesWay;
}

async function keepForOffline(words) {
  const tell = (text) => (byId("offline-state").textContent = text);
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    const told = () => (registration.active ? (registration.waiting ? words.updated : words.ready) : registration.installing || registration.waiting ? words.saving : words.unsaved);
    const follow = () => {
      registration.installing?.addEventListener("statechange", () => tell(told()));
      tell(told());
    };
    registration.addEventListener("updatefound", follow);
    follow();
  } catch {
    tell(navigator.serviceWorker?.controller ? words.ready : words.unsaved);
  }
}

/** Starts the referee, and returns what serves in place of `fetch`. */
export function startOnDevice(words) {
  if (followLanguage()) return () => new Promise(() => {});
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const failure = new Promise((resolve) => {
    worker.addEventListener("error", resolve);
    worker.addEventListener("message", ({ data }) => data.failure && resolve(data.failure));
  }).then((cause) => {
    [byId("loading").hidden, byId("not-started").hidden] = [true, false];
    console.error(cause);
    const message = byId("not-started").textContent;
    return new Response(JSON.stringify({ status: 422, errors: [{ message }], detail: message }), { status: 500 });
  });
  worker.addEventListener("message", ({ data: { progress } }) => {
    if (progress) byId("loading").querySelector("progress").value = progress;
    if (progress !== 1) return;
    byId("loading").hidden = true;
    keepForOffline(words);
  });

  async function ask(path, { method = "GET", headers = {}, body = "" }) {
    const { port1, port2 } = new MessageChannel();
    const bytes = new Uint8Array(await new Response(body).arrayBuffer());
    worker.postMessage({ method, path, headers: { ...headers, "Accept-Language": lang }, body: bytes }, [port2]);
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    port1.close();
    return new Response(data.bytes, { status: data.status, headers: data.headers });
  }

  return (path, request = {}) => Promise.race([ask(path, request), failure.then((response) => response.clone())]);
}
