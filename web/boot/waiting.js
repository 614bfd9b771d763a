// The page while Python loads: it shows the saved settings, keeps early taps and choices, and says what is wrong.
// The build puts this inside the page, so that it works when no other file arrives. It must also run in browsers that
// are too old for the game, so it keeps to the syntax of 2015.
window.waiting = (() => {
  const SILENCE_MS = 20000;
  const LOOKS = ["board", "checkers", "home", "stance", "theme"];
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const saved = savedSettings();
  const chosen = {};
  const lack = whatTheBrowserLacks();
  let trouble = "";
  let tapped = -1;
  let silence;

  // The oldest browsers are in tools/build/styles.py. Each of these came with one of them, or just before.
  function whatTheBrowserLacks() {
    const isRecent = window.DecompressionStream && CSS.supports("selector(:has(a)) and (color: color-mix(in srgb, red, red))");
    return !isRecent ? "too-old" : window.WebAssembly ? "" : "no-wasm";
  }

  // The page then has the table's layout from the start, so that nothing moves when Python shows the match.
  function opensOnAMatch() {
    try {
      return /^#(join|watch|seat)=/.test(location.hash) || "sheshbesh.match" in localStorage;
    } catch (blocked) {
      return false;
    }
  }

  function savedSettings() {
    try {
      return Object.assign({}, JSON.parse(localStorage.getItem("sheshbesh.settings")));
    } catch (noneOrBlocked) {
      return {};
    }
  }

  const settingOf = (control) => control.name || control.id.replace(/-/g, "_");

  function set(control, value) {
    if (control.type === "checkbox") control.checked = value;
    else if (control.type === "radio") control.checked = control.value === `${value}`;
    else control.value = value;
  }

  // The markup may be only half parsed, or be replaced by its translation, so this can be asked for again.
  function show() {
    const title = all("#title")[0];
    const games = title && JSON.parse(title.dataset.games);
    const settings = Object.assign({}, saved.terms || (games && games.own), saved, chosen);
    if (games) showGame(settings, games.names);
    all("input, select").forEach((control) => settingOf(control) in settings && set(control, settings[settingOf(control)]));
    showProgress();
    document.documentElement.classList.toggle("half-read", document.readyState === "loading");
  }

  // As `Terms.game` has it. The board is drawn for the standard game, so for any other it waits empty.
  function showGame(terms, names) {
    const isPlain = /^(standard|caucasian)$/.test(terms.variant) && !(terms.cube || terms.koks || terms.draws || terms.giveaway);
    const game = terms.tavli ? "tavli" : isPlain && terms.open_afresh && terms.winner_starts ? "tavla" : terms.variant;
    all("#game-name, #chosen-terms").forEach((part) => (part.textContent = names[game] || ""));
    document.documentElement.classList.toggle("other-game", terms.variant !== "standard" || Boolean(terms.giveaway));
  }

  function showProgress() {
    const state = lack || trouble;
    const parts = { "": ["text", "progress"], silent: ["silent", "progress", "retry"], failed: ["failed", "retry"] };
    all("#loading [id]").forEach((part) => (part.hidden = (parts[state] || [state]).indexOf(part.id.slice(8)) < 0));
    all("[data-early]").forEach((button, index) => button.setAttribute("aria-busy", index === tapped));
  }

  function note(news) {
    if (news === trouble || trouble === "failed") return;
    trouble = news;
    showProgress();
  }

  // A line that has gone silent may come back, so the page says so and goes on waiting.
  function heard() {
    clearTimeout(silence);
    silence = setTimeout(note, SILENCE_MS, "silent");
    note("");
  }

  function fail(error) {
    console.error(error);
    note("failed");
  }

  function finish() {
    clearTimeout(silence);
    Object.keys(listeners).forEach((type) => removeEventListener(type, listeners[type], true));
    all("#loading")[0].hidden = true;
    document.documentElement.classList.remove("other-game");
    all("input, select").forEach((control) => {
      if (!(settingOf(control) in chosen)) return;
      set(control, chosen[settingOf(control)]);
      if (control.type !== "radio" || control.checked) control.dispatchEvent(new Event("change", { bubbles: true }));
    });
    const buttons = all("[data-early]");
    buttons.forEach((button) => button.removeAttribute("aria-busy"));
    if (tapped >= 0) buttons[tapped].click();
  }

  const listeners = {
    readystatechange: show,
    unhandledrejection: ({ reason }) => fail(reason),
    error: ({ error, target }) => (error || target.localName === "script") && fail(error || `${target.src} did not arrive`),
    change: ({ target }) => (chosen[settingOf(target)] = target.type === "checkbox" ? target.checked : target.value),
    click({ target }) {
      if (target.closest("#loading-retry")) location.reload();
      if (target.closest("[data-early]")) tapped = all("[data-early]").indexOf(target.closest("[data-early]"));
      showProgress();
    },
  };
  Object.keys(listeners).forEach((type) => addEventListener(type, listeners[type], true));
  LOOKS.forEach((name) => saved[name] && (document.documentElement.dataset[name] = saved[name]));
  document.documentElement.classList.toggle("in-match", opensOnAMatch());
  document.documentElement.classList.add("half-read");
  heard();
  return { canStart: !lack, show, heard, fail, finish };
})();
