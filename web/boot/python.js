// Starts Pyodide on the release's own library and code, in the page and in the worker alike.

export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.status} for ${url}`);
  return response;
}

// Pyodide reports no progress, and waits for ever on a download that fails, so its requests are watched.
function watchDownloads(onBytes, onFailure) {
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    const response = await plainFetch(url, options).catch(onFailure);
    if (!response?.ok) throw onFailure(new Error(`Could not fetch ${url}`));
    const reader = response.clone().body.getReader();
    const count = ({ done, value }) => done || (onBytes(value.length), reader.read().then(count));
    reader.read().then(count).catch(onFailure);
    // Not every static server knows the type of .wasm.
    const headers = { "Content-Type": "application/wasm" };
    const mistyped = `${url}`.endsWith(".wasm") && response.headers.get("Content-Type") !== headers["Content-Type"];
    return mistyped ? new Response(response.body, { headers }) : response;
  };
  return () => (globalThis.fetch = plainFetch);
}

export function startPython(urls, code, onBytes = () => {}) {
  return new Promise((resolve, reject) => {
    const stopWatching = watchDownloads(onBytes, reject);
    const start = async () => {
      const archive = download(urls[code]).then((response) => response.arrayBuffer());
      const { loadPyodide } = await import(`${urls.pyodide}pyodide.js`);
      const python = await loadPyodide({
        indexURL: urls.pyodide,
        stdLibURL: urls["library.zip"],
        createPyodideModule: async (settings) => (await import(`${urls.pyodide}pyodide.asm.js`)).default(settings),
        env: { PYTHONDONTWRITEBYTECODE: "1" },
      });
      python.FS.writeFile("/code.zip", new Uint8Array(await archive));
      python.runPython("import sys; sys.path.insert(0, '/code.zip')");
      return python;
    };
    start().then(resolve, reject).finally(stopWatching);
  });
}
