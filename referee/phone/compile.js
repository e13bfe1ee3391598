// The steps of the build that need Node.js: node compile.js SOURCES COMPILED

import { readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { loadPyodide } from "pyodide";

const [sources, compiled] = process.argv.slice(2);
const own = (path) => readFileSync(new URL(path, import.meta.url));

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/sources", sources);
pyodide.mountNodeFS("/compiled", compiled);
pyodide.runPython(own("bytecode.py").toString());

await initWasm(own("node_modules/@resvg/resvg-wasm/index_bg.wasm"));
// A home screen may cut an icon to a circle, so the cards keep to its middle.
const cards = own("../web/static/icon.svg").toString().replace("<svg ", '<svg x="8" y="8" width="32" height="32" ');
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 48"><path d="M0 0h48v48H0z" fill="#124a38"/>${cards}</svg>`;
for (const size of [192, 512]) {
  writeFileSync(`${compiled}/icon-${size}.png`, new Resvg(icon, { fitTo: { mode: "width", value: size } }).render().asPng());
}
