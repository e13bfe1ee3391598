// Runs the referee, and answers the page's requests as a server would. `on-device.js` is the other end.

import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
import sizes from "./sizes.js";

const DOWNLOADING = 0.8;
const here = new URL(".", import.meta.url);
const inAll = Object.values(sizes).reduce((sum, size) => sum + size);
const download = fetch;
let arrived = 0;

async function count(response) {
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    arrived += part.value.length;
    postMessage({ progress: (DOWNLOADING * arrived) / inAll });
  }
}

// Pyodide tells nothing of its downloads, and only logs a failure of some.
self.fetch = async (address) => {
  const name = String(address).split("/").at(-1);
  const response = await download(address).catch(() => null);
  if (!response?.ok) throw fail(new Error(`${name} cannot be fetched`));
  if (name in sizes) count(response.clone()).catch(fail);
  if (name.endsWith(".bin")) return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const isMistyped = name.endsWith(".wasm") && response.headers.get("Content-Type") !== "application/wasm";
  return isMistyped ? new Response(response.body, { headers: { "Content-Type": "application/wasm" } }) : response;
};

function fail(error) {
  postMessage({ failure: String(error) });
  return error;
}

async function start() {
  const archive = async (name) => (await fetch(new URL(name, here))).arrayBuffer();
  const [pyodide, libraries, referee] = await Promise.all([
    loadPyodide({ indexURL: here.href, stdLibURL: `${here}python_stdlib.bin`, createPyodideModule }),
    archive("libraries.bin"),
    archive("referee.bin"),
  ]);
  postMessage({ progress: 0.9 });
  pyodide.FS.writeFile("/libraries.zip", new Uint8Array(libraries));
  pyodide.unpackArchive(referee, "zip", { extractDir: "/app" });
  const answer = pyodide.runPython(`
import gc, sys
sys.path[:0] = ["/app", "/libraries.zip"]
gc.disable()
from referee.phone.door import create_app, respond
app = create_app("${here.pathname.split("/").at(-2)}")
gc.freeze()
gc.enable()
from pyodide.ffi import to_js
lambda method, path, headers, body: to_js(respond(app, method, path, headers.to_py(), body.to_bytes()))`);
  postMessage({ progress: 1 });
  return answer;
}

const started = start();
started.catch(fail);

addEventListener("message", async ({ data: { method, path, headers, body }, ports: [port] }) => {
  try {
    const [status, answered, bytes] = (await started)(method, path, headers, body);
    port.postMessage({ status, headers: answered, bytes });
  } catch (error) {
    fail(error);
  }
});
