// All that leans on private parts of Pyodide and PyScript. tests/browser/test_internals.py tries each of them.

// Given stack switching, Pyodide runs every coroutine on a stack of its own, and Chromium's heap sampler can crash the
// tab by reading past the end of one. Nothing here needs it.
delete globalThis.WebAssembly?.Suspending;

// Pyodide fetches its interpreter itself. It tells of no progress, waits for ever after a failure, and needs the server
// to know the type of .wasm. So `check` gets to see, refuse or replace the response.
export function interceptInterpreter(check, onFailure) {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (response, imports) => {
    WebAssembly.instantiateStreaming = instantiateStreaming;
    return instantiateStreaming(response.then(check), imports).catch(onFailure);
  };
}

// Starting from a copy of a started Python's memory saves more than half of a return visit. Pyodide would not touch its
// interpreter until it had the copy, so it is given an empty one, which is filled meanwhile. Zeros at the end are left off.
export const snapshots = {
  optionsToTake: { _makeSnapshot: true },
  take(python) {
    const memory = python.makeMemorySnapshot();
    return new Response(memory.subarray(0, memory.findLastIndex(Boolean) + 1), { headers: { "X-Memory": memory.length } });
  },
  optionsToRestore(stored) {
    const memory = new Uint8Array(+stored.headers.get("X-Memory"));
    let end = 0;
    const write = (part) => memory.set(part, (end += part.length) - part.length);
    // Pyodide is left to refuse a spoilt copy: a start that was given up half-way would go on, and upset the next.
    const alsoNeeded = stored.body.pipeTo(new WritableStream({ write })).catch(() => memory.fill(0));
    return { _loadSnapshot: memory, alsoNeeded };
  },
};

// PyScript would not start where storage is blocked, since it looks in IndexedDB for packages. It is shown an empty one.
function hideDatabase() {
  const answering = (result) => () => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const empty = { transaction: () => ({ objectStore: () => ({ getAllKeys: answering([]) }) }), close() {} };
  const real = Object.getOwnPropertyDescriptor(globalThis, "indexedDB") ?? { value: undefined };
  Object.defineProperty(globalThis, "indexedDB", { value: { open: answering(empty) }, configurable: true });
  addEventListener("py:ready", () => Object.defineProperty(globalThis, "indexedDB", real), { once: true });
}

export async function startPyScript(folder) {
  hideDatabase();
  // It would not start without the plug-ins of its MicroPython side, unless that side is configured too.
  const textContent = document.querySelector("script[type=py]").getAttribute("config");
  document.head.append(Object.assign(document.createElement("mpy-config"), { textContent }));
  const { hooks } = await import(`${folder}core.js`);
  // It would need 'unsafe-eval' to prepare for workers of its own.
  hooks.worker.onBeforeRunAsync.clear();
}

// PyScript writes its Python into the working folder, and would compile it at each start. It is spared both, and finds
// the copy that the build compiled.
export function preferCompiledPyScript(python) {
  python.runPython("import sys; sys.path.remove('')");
  for (const name of ["runPython", "runPythonAsync"]) {
    const run = python[name];
    python[name] = (code, ...rest) => run(code.replace(/import os as _os[^]*del _pyscript/, "import pyscript"), ...rest);
  }
}
