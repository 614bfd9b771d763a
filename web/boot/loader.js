// What must happen before Python runs: progress, failure, the language, and a tap that comes early.
import { download, startPython } from "./python.js";

const byId = (id) => document.getElementById(id);
const release = JSON.parse(byId("release").textContent);
const urls = Object.fromEntries(Object.entries(release.paths).map(([name, path]) => [name, new URL(path, location).href]));
const earlyButtons = () => [...document.querySelectorAll("[data-early]")];
let received = 0;
let tapped = -1;

function chosenLanguage() {
  const wishes = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  try {
    wishes.unshift(localStorage.getItem("sheshbesh.language"));
  } catch {} // Storage is blocked, so the browser's languages decide.
  return wishes.find((language) => language === "en" || `${language}.mo` in urls) ?? "en";
}

async function translate(language) {
  if (language === "en") return;
  const [markup, catalogue] = await Promise.all([urls[`index.${language}.html`], urls[`${language}.mo`]].map(download));
  const page = new DOMParser().parseFromString(await markup.text(), "text/html");
  document.title = page.title;
  document.body.replaceChildren(...page.body.childNodes);
  document.documentElement.lang = language;
  return catalogue.arrayBuffer();
}

function fail(error) {
  console.error(error);
  byId("loading").hidden = false;
  byId("loading-text").hidden = byId("loading-progress").hidden = true;
  byId("loading-failed").hidden = false;
}

function noteTap({ target }) {
  if (target.closest("#loading-retry")) location.reload();
  if (!target.closest("[data-early]")) return;
  tapped = earlyButtons().indexOf(target.closest("[data-early]"));
  earlyButtons().forEach((button, index) => button.setAttribute("aria-busy", index === tapped));
}

function finish() {
  document.removeEventListener("click", noteTap);
  byId("loading").hidden = true;
  earlyButtons().forEach((button) => button.removeAttribute("aria-busy"));
  earlyButtons()[tapped]?.click();
}

document.addEventListener("click", noteTap);
// Unless its MicroPython side is configured too, PyScript fetches every plug-in for that.
const textContent = document.querySelector("script[type=py]").getAttribute("config");
document.head.append(Object.assign(document.createElement("mpy-config"), { textContent }));
const catalogue = translate(chosenLanguage());
const onBytes = (bytes) => (byId("loading-progress").value = (0.9 * (received += bytes)) / release.bytes);
const python = startPython(urls, "first.zip", { onBytes });
const ready = Promise.all([python, catalogue]).then(([python, catalogue]) => {
  python.registerJsModule("loader", { release: JSON.stringify({ ...release, urls }), catalogue, finish, fail });
  return python;
});
const pyscript = catalogue.then(async () => {
  const { hooks } = await import(`${urls.pyscript}core.js`);
  hooks.worker.onBeforeRunAsync.clear(); // It serves only PyScript's own workers, and would need 'unsafe-eval'.
});
Promise.all([ready, pyscript]).catch((error) => catalogue.finally(() => fail(error)));

// PyScript is configured to take its interpreter from this module.
export const loadPyodide = () => ready;
