// Starts Pyodide on the release's own library and code, in the page and in the workers alike.
import { interceptInterpreter, preferCompiledPyScript, snapshots } from "./internals.js";

const CODE = "/code";
let fail; // Ends the start that is under way.

// Pyodide begins its downloads long before it waits for them, so nothing of its own catches an early failure.
function catchStray(event) {
  event.preventDefault();
  fail(event.reason);
}

export async function download(url) {
  return accepted(await fetch(url));
}

function accepted(response) {
  if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
  return response;
}

function counted(response, onBytes) {
  if (!onBytes) return response;
  const reader = response.clone().body.getReader();
  const count = ({ done, value }) => done || (onBytes(value.length), reader.read().then(count));
  reader.read().then(count).catch(() => {}); // Whoever reads the response itself meets the same failure.
  return response;
}

function typedAsWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  return isTyped ? response : new Response(response.body, { headers });
}

// The paths and contents of a bundle, which `bundle` in tools/build/files.py describes.
async function unpack(response) {
  const bytes = new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => [`${CODE}/${path}`, bytes.subarray(end, (end += size))]);
}

function write(FS, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, content] of files) FS.writeFile(path, content, { canOwn: true });
}

export async function addBundle(python, bytes) {
  write(python.FS, await unpack(new Response(bytes)));
}

// `bundles` names the code that it starts with. Other options go to Pyodide.
export async function startAfresh(urls, bundles, { onBytes, alsoNeeded, ...options } = {}) {
  const failure = new Promise((_, reject) => (fail = reject));
  addEventListener("unhandledrejection", catchStray);
  const files = Promise.all(bundles.map(async (name) => unpack(counted(await download(urls[name]), onBytes))));
  interceptInterpreter((response) => typedAsWasm(counted(accepted(response), onBytes)), fail);
  files.catch(fail);
  const started = import(`${urls.pyodide}pyodide.js`).then(({ loadPyodide }) =>
    loadPyodide({
      indexURL: urls.pyodide,
      createPyodideModule: async (settings) => (await import(`${urls.pyodide}pyodide.asm.js`)).default(settings),
      fsInit: async (FS) => write(FS, (await alsoNeeded, await files).flat()),
      env: { PYTHONPATH: CODE },
      ...options,
    }),
  );
  const python = await Promise.race([started, failure]);
  removeEventListener("unhandledrejection", catchStray);
  preferCompiledPyScript(python);
  return python;
}

export async function forgetSnapshots(url) {
  for (const name of await caches.keys()) await (await caches.open(name)).delete(url, { ignoreSearch: true });
}

// A return visit starts from the memory that snapshot.js stored. If anything is wrong with that, it starts afresh.
export async function startPython(urls, bundles, options) {
  const snapshot = await (async () => caches.match(urls.snapshot))().catch(() => {});
  if (snapshot) {
    try {
      const python = await startAfresh(urls, bundles, snapshots.optionsToRestore(snapshot));
      python.runPython("import random; random.seed()"); // Or every visit would draw the same numbers.
      return python;
    } catch {
      await forgetSnapshots(urls.snapshot);
    }
  }
  return startAfresh(urls, bundles, options);
}
