// The service worker. It keeps one edition of the app whole, and gives way to the next only once no page is open.

// The build fills this in.
const { edition, files } = { edition: "", files: [""] };
const { scope } = self.registration;
const CACHE = `${scope} ${edition}`;

async function fetched(name) {
  const isOfTheEdition = name.startsWith(edition);
  const response = await fetch(name, { cache: isOfTheEdition ? "default" : "reload" });
  const body = await response.blob();
  // A host that is half way through an upload has files of two editions, and some answer any address with a page.
  const isRight = isOfTheEdition ? !body.type.includes("html") : (await body.text()).includes(edition);
  if (!response.ok || !isRight) throw new Error(`${name} is not that of ${edition}`);
  // Made anew, since a page cannot be opened from an answer that came by a redirect.
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function install() {
  const responses = await Promise.all(files.map(fetched));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map((name, index) => cache.put(name, responses[index])));
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${scope} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(/[?#].*/, "").replace(scope, "") || "index";
  const name = [path, `${path}.html`].find((each) => files.includes(each));
  if (name) event.respondWith(caches.match(scope + name, { cacheName: CACHE }).then((kept) => kept ?? fetch(scope + name)));
});
