// Starts Python, and meanwhile puts the page in the player's language.
import { startPyScript } from "./internals.js";
import { addBundle, download, startPython } from "./python.js";

const release = JSON.parse(document.getElementById("release").textContent);
const urls = Object.fromEntries(Object.entries(release.paths).map(([name, path]) => [name, `${new URL(path, location)}`]));
const language = chosenLanguage();
urls.catalogue = urls[`${language}.mo`];
urls.snapshot += `?${language}`; // Modules word their constants as they load.
let received = 0;

function chosenLanguage() {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  try {
    preferred.unshift(localStorage.getItem("sheshbesh.language"));
  } catch {} // Storage is blocked, so the browser's languages decide.
  return preferred.find((language) => language === "en" || `${language}.mo` in urls) ?? "en";
}

// Gives the catalogue for Python's own words.
async function translate() {
  if (language === "en") return;
  const [markup, catalogue] = await Promise.all([urls[`index.${language}.html`], urls.catalogue].map(download));
  const page = new DOMParser().parseFromString(await markup.text(), "text/html");
  document.title = page.title;
  document.body.replaceChildren(...page.body.childNodes);
  document.documentElement.lang = language;
  waiting.show();
  return catalogue.arrayBuffer();
}

function onBytes(count) {
  waiting.heard();
  received += count;
  document.getElementById("loading-progress").value = (0.9 * received) / release.bytes;
}

async function startOurs(translated) {
  const [python, catalogue] = await Promise.all([startPython(urls, ["first.bundle"], { onBytes }), translated]);
  const given = { release: JSON.stringify({ ...release, urls }), catalogue, add: (bytes) => addBundle(python, bytes) };
  python.registerJsModule("loader", { ...given, ...waiting });
  python.runPython("import web.boot.start"); // PyScript would keep a failure of this to itself.
  return python;
}

const translated = translate();
const ready = waiting.canStart && startOurs(translated);
Promise.all([ready, translated.then(() => ready && startPyScript(urls.pyscript))]).catch(waiting.fail);

// PyScript is configured to take its interpreter from this module.
export const loadPyodide = () => ready;
