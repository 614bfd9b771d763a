// Starts Pyodide on the release's own library and code, in the page and in the worker alike.

// Given stack switching, Pyodide runs every coroutine on a stack of its own, and Chromium's heap sampler can crash the
// tab by reading past the end of one. Nothing here needs it.
delete WebAssembly.Suspending;

export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response;
}

// Pyodide reports no progress, and waits for ever on a download that fails, so its requests are watched.
function watchDownloads(onBytes, onFailure) {
  const plainFetch = globalThis.fetch;
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(onFailure);
  globalThis.fetch = async (url, options) => {
    const response = await plainFetch(url, options).catch(onFailure);
    if (!response?.ok) {
      onFailure(new Error(`Could not fetch ${url}`));
      return new Promise(() => {});
    }
    const reader = response.clone().body.getReader();
    const count = ({ done, value }) => done || (onBytes(value.length), reader.read().then(count));
    reader.read().then(count).catch(onFailure);
    // Not every static server knows the type of .wasm.
    const headers = { "Content-Type": "application/wasm" };
    const mistyped = `${url}`.endsWith(".wasm") && response.headers.get("Content-Type") !== headers["Content-Type"];
    return mistyped ? new Response(response.body, { headers }) : response;
  };
  return () => {
    globalThis.fetch = plainFetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  };
}

async function boot(urls, code, options) {
  const parts = code.map(async (name) => (await download(urls[name])).arrayBuffer());
  const archive = Promise.all(parts);
  archive.catch(() => {}); // Awaited below.
  const { loadPyodide } = await import(`${urls.pyodide}pyodide.js`);
  const python = await loadPyodide({
    indexURL: urls.pyodide,
    stdLibURL: urls["library.zip"],
    createPyodideModule: async (settings) => (await import(`${urls.pyodide}pyodide.asm.js`)).default(settings),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    ...options,
  });
  for (const part of await archive) python.FS.writeFile("/code.zip", new Uint8Array(part), { flags: "a" });
  python.runPython("import sys; sys.path.insert(0, '/code.zip')");
  return python;
}

// A return visit starts from the memory that snapshot.js stored. If anything is wrong with that, it starts afresh.
async function restore(urls, code) {
  const snapshot = await (async () => caches.match(urls.snapshot))().catch(() => {});
  if (!snapshot) return;
  try {
    const python = await boot(urls, code, { _loadSnapshot: snapshot.arrayBuffer() });
    python.runPython("import web.boot.snapshot; web.boot.snapshot.wake()");
    return python;
  } catch {
    for (const name of await caches.keys()) await (await caches.open(name)).delete(urls.snapshot);
  }
}

// `code` names the files that, joined, are the archive of our own Python.
export function startPython(urls, code, { onBytes = () => {}, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const stopWatching = watchDownloads(onBytes, reject);
    restore(urls, code)
      .then((python) => python ?? boot(urls, code, options))
      .then(resolve, reject)
      .finally(stopWatching);
  });
}
