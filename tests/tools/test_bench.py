"""Some benchmarks send Python to the page as text, where neither ruff nor mypy would notice a renamed import."""

import ast
import re
from importlib.util import find_spec
from pathlib import Path
from symtable import symtable

from tools.build import ROOT


def imports_in_texts():
    for file in (ROOT / "tools/bench").glob("*.py"):
        texts = (node.value for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Constant))
        for module, names in re.findall(r"from ((?:game|web)\.\S+) import (.+)", "\n".join(map(str, texts))):
            yield from ((module, name.split()[0]) for name in names.split(","))


def offers(module, name):
    """Without running it, since the page's modules need a browser."""
    spec = find_spec(module)
    names = symtable(Path(spec.origin).read_text("utf-8"), module, "exec").get_identifiers()
    return name in names or bool(spec.submodule_search_locations and find_spec(f"{module}.{name}"))


def test_all_that_the_benchmarks_import_in_the_page_is_there():
    wanted = set(imports_in_texts())
    assert ("web.position.rollout", "play_on_all_cores") in wanted
    assert [each for each in wanted if not offers(*each)] == []
    assert not offers("game.ai.rollout", "Tally")
