// Lets PyScript in, without three things that it does by default and this page has no use for.

// It would not start where storage is blocked, since it looks in IndexedDB for packages. It is shown an empty one.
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
  // It would fetch every plug-in for its MicroPython side, unless that is configured too.
  const textContent = document.querySelector("script[type=py]").getAttribute("config");
  document.head.append(Object.assign(document.createElement("mpy-config"), { textContent }));
  const { hooks } = await import(`${folder}core.js`);
  // It would need 'unsafe-eval' to prepare for workers of its own.
  hooks.worker.onBeforeRunAsync.clear();
}
