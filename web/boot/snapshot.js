// A short-lived worker: it stores the memory of a freshly started Python with the release, for return visits.
import { snapshots } from "./internals.js";
import { download, forgetSnapshots, startAfresh } from "./python.js";

onmessage = async ({ data }) => {
  try {
    const { id, urls } = JSON.parse(data);
    const python = await startAfresh(urls, ["first.bundle"], snapshots.optionsToTake);
    const catalogue = urls.catalogue && (await (await download(urls.catalogue)).arrayBuffer());
    python.FS.writeFile("catalogue.mo", new Uint8Array(catalogue));
    python.runPython("import web.boot.snapshot; web.boot.snapshot.prepare()");
    await forgetSnapshots(urls.snapshot); // That of another language.
    const name = (await caches.keys()).findLast((name) => name.endsWith(id));
    if (name) await (await caches.open(name)).put(urls.snapshot, snapshots.take(python));
  } catch (error) {
    console.warn(`Return visits will start afresh: ${error}`);
  }
  close();
};
