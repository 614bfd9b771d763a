// Keeps a whole release for offline play. The build puts RELEASE, its id and its files' hashes, above this line.
//
// A release takes over only once all of it is stored, and only pages opened after that get it. An open page goes on
// with its own files: their names are their hashes, and their cache stays for as long as such a page may be open.

const PREFIX = `sheshbesh ${registration.scope} `;
const CACHE = PREFIX + RELEASE.id;

async function store(cache, path, integrity) {
  const lasting = path.startsWith("static/");
  const known = lasting && (await caches.match(path, { ignoreVary: true }));
  const get = (mode) => fetch(path, { integrity, cache: mode });
  const response = known || (await get(lasting ? "force-cache" : "no-cache").catch(() => get("reload")));
  if (!response.ok) throw new Error(`${response.status} for ${path}`);
  await cache.put(path, response);
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(RELEASE.files).map(([path, integrity]) => store(cache, path, integrity)));
  // Some hosts add to HTML, so the page is known by its release's id and not by its hash.
  const page = await fetch("index.html", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE.id)) throw new Error("The page is of another release");
  await cache.put("./", new Response(page.body, page));
  await skipWaiting();
}

async function forgetEarlierReleases(pageRelease) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = pages.filter((page) => page.url.startsWith(registration.scope)).length === 1;
  if (!alone || pageRelease !== RELEASE.id || registration.installing) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
}

async function respond(request, path) {
  const lookIn = path.startsWith("static/") ? {} : { cacheName: CACHE };
  const stored = await caches.match(path, { ignoreVary: true, ...lookIn }).catch(() => undefined);
  return stored ?? fetch(request);
}

// The relay tells a player that a table waits. The page's own notifications have the same tag: the table's room.
function notify({ room, name, body, address }) {
  return registration.showNotification(name || "Sheshbesh", { body, tag: room, renotify: Boolean(room), data: address });
}

async function openPlace(place) {
  const address = registration.scope + (place && `#${place}`);
  const pages = await clients.matchAll({ type: "window" });
  const page = pages.find(({ url }) => url === address) ?? pages[0];
  if (!page) return clients.openWindow(address);
  await page.focus();
  if (place && page.url !== address) await page.navigate(address);
}

addEventListener("push", (event) => event.waitUntil(notify(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  const { data, tag } = event.notification;
  event.waitUntil(openPlace(data ?? (tag && `join=${tag}`)));
});
addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(forgetEarlierReleases(event.data)));
addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  if (method !== "GET" || !url.startsWith(registration.scope)) return;
  const path = url.slice(registration.scope.length).split(/[?#]/)[0];
  if (path === "" || path === "index.html") event.respondWith(respond(event.request, "./"));
  else if (path.startsWith("static/") || path in RELEASE.files) event.respondWith(respond(event.request, path));
});
