// A short-lived worker: it stores the memory of a freshly started Python with the release, for return visits.
import { startPython } from "./python.js";

onmessage = async ({ data }) => {
  try {
    const { id, urls } = JSON.parse(data);
    const python = await startPython(urls, ["first.zip"], { _makeSnapshot: true });
    python.runPython("import web.boot.snapshot; web.boot.snapshot.prepare()");
    const name = (await caches.keys()).findLast((name) => name.endsWith(id));
    if (name) await (await caches.open(name)).put(urls.snapshot, new Response(python.makeMemorySnapshot()));
  } catch (error) {
    console.warn(`Return visits will start afresh: ${error}`);
  }
  close();
};
