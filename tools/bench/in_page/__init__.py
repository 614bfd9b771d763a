"""The parts of benchmarks that run in the browser. They are modules, so that ruff and mypy see them."""

import json
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from tools.browser import run_python

_RUN_IN_THE_WORKER = "async (source) => (await import(location.href)).python.runPython(source)"


def run_in_page(page: Page, name: str, *arguments: object) -> Any:
    """Awaits `module.function` of this folder in the page. Its arguments and its result travel as JSON."""
    loading, expression = _program(name, arguments)
    return run_python(page, f"{loading}\nawait {expression}")


def run_in_worker(page: Page, name: str, *arguments: object) -> Any:
    """The same in the page's worker, for a function that is not async."""
    loading, expression = _program(name, arguments)
    return json.loads(page.workers[0].evaluate(_RUN_IN_THE_WORKER, f"{loading}\njson.dumps({expression})"))


def _program(name: str, arguments: object) -> tuple[str, str]:
    """A module is loaded once, so it can keep things from one use to the next."""
    module, function = name.split(".")
    source, scope = Path(__file__).with_name(f"{module}.py").read_text("utf-8"), f"in_page_{module}"
    loading = f"import json\nif {scope!r} not in globals(): exec({source!r}, {scope} := {{}})"
    return loading, f"{scope}[{function!r}](*json.loads({json.dumps(arguments)!r}))"
