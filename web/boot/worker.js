// Starts Python in the computer's worker; web/worker/server.py takes over from there.
import { startPython } from "./python.js";

export let python;

// The page asks with `null` whether the worker still lives. This listener comes first, so Python never sees the question.
addEventListener("message", (event) => {
  if (event.data !== null) return;
  event.stopImmediatePropagation();
  postMessage(null);
});

onmessage = async ({ data: urls }) => {
  try {
    python = await startPython(JSON.parse(urls), ["first.bundle", "rest.bundle"]);
    await python.pyimport("web.worker.server").serve(urls);
  } catch (error) {
    postMessage(`${error}`);
  }
};
