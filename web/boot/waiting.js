// The page while Python loads: a failure is shown, and an early tap is kept.
// The build puts this inside the page, so that it works when no other file arrives.
globalThis.waiting = (() => {
  const byId = (id) => document.getElementById(id);
  const earlyButtons = () => [...document.querySelectorAll("[data-early]")];
  const listening = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { capture: true, signal: listening.signal });
  let tapped = -1;
  let failed = false;

  // The markup may be only half parsed, or be replaced by its translation, so this can be asked for again.
  function show() {
    earlyButtons().forEach((button, index) => button.setAttribute("aria-busy", index === tapped));
    if (!byId("loading-failed")) return;
    byId("loading-text").hidden = byId("loading-progress").hidden = failed;
    byId("loading-failed").hidden = !failed;
  }

  function fail(error) {
    console.error(error);
    failed = true;
    show();
  }

  function finish() {
    listening.abort();
    byId("loading").hidden = true;
    earlyButtons().forEach((button) => button.removeAttribute("aria-busy"));
    earlyButtons()[tapped]?.click();
  }

  listen("DOMContentLoaded", show);
  listen("unhandledrejection", ({ reason }) => fail(reason));
  listen("error", ({ error, target }) => {
    if (error || target.matches?.("script, [rel=stylesheet]")) fail(error ?? "A file of the page did not arrive");
  });
  listen("click", ({ target }) => {
    if (target.closest("#loading-retry")) location.reload();
    if (target.closest("[data-early]")) tapped = earlyButtons().indexOf(target.closest("[data-early]"));
    show();
  });
  return { show, fail, finish };
})();
