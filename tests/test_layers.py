"""Imports point down only."""

import ast
from pathlib import Path

import pytest

from game.rules import VARIANTS

ROOT = Path(__file__).parent.parent
# Each package, and the highest package of the game that it may import.
LAYERS = ("__version__", "i18n", "rules", "dice", "table", "formats", "online", "ai", "coach", "history", "ui", "cli")
GAME = [f"game.{layer}" for layer in LAYERS]
HIGHEST = {package: package for package in GAME[2:]} | {"relay": "game.online", "web": "game.ui", "tools": "game.cli"}
PLACES = {main.parent.name for main in ROOT.glob("web/*/main.py")} - {"boot"}
BROWSER = {"pyscript", "js", "pyodide", "pyodide_js"}


def sources(package):
    found = sorted(ROOT.joinpath(*package.split(".")).rglob("*.py"))
    assert found
    found = [path for path in found if path.parent.name != "in_page"]  # Parts of benchmarks, which run in the page.
    return [(path.relative_to(ROOT), ast.parse(path.read_text(encoding="utf-8"))) for path in found]


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would hide its layer"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_forbidden(package, imported):
    top = imported.split(".")[0]
    if top == "game":
        return GAME.index(".".join(imported.split(".")[:2])) > GAME.index(HIGHEST[package])
    if top in BROWSER:
        return package != "web"
    return top in ("web", "relay", "tools", "tests") and top != package and (package, top) != ("tools", "relay")


def names_a_variant(node):
    if isinstance(node, ast.Constant):
        return node.value in VARIANTS
    if isinstance(node, ast.Name | ast.Attribute):
        return ast.unparse(node) in ("STANDARD", "STANDARD.id")
    if isinstance(node, ast.Tuple | ast.Set | ast.List):
        return any(map(names_a_variant, node.elts))
    return isinstance(node, ast.Subscript) and ast.unparse(node.value) == "VARIANTS" and names_a_variant(node.slice)


def comparisons_with_a_variant(tree):
    for node in ast.walk(tree):
        is_about_one = isinstance(node, ast.Compare) and "variant" in ast.unparse(node).lower()
        if is_about_one and (
            ".id in " in ast.unparse(node) or any(map(names_a_variant, [node.left, *node.comparators]))
        ):
            yield ast.unparse(node)


@pytest.mark.parametrize("package", HIGHEST)
def test_a_package_imports_nothing_above_itself(package):
    found = [(path, name) for path, tree in sources(package) for name in imports(tree) if is_forbidden(package, name)]
    assert found == []


@pytest.mark.parametrize("package", [*GAME[3:], "relay", "web"])
def test_only_the_rules_ask_which_variant_is_played(package):
    assert [(path, text) for path, tree in sources(package) for text in comparisons_with_a_variant(tree)] == []


@pytest.mark.parametrize("folder", sorted(PLACES | {"shell", "board", "worker"}))
def test_nothing_but_the_start_imports_a_place_from_outside_it(folder):
    others = tuple(f"web.{place}." for place in PLACES - {folder})
    assert [name for _, tree in sources(f"web.{folder}") for name in imports(tree) if name.startswith(others)] == []


def test_the_checks_notice_a_breach():
    assert is_forbidden("game.table", "game.formats.xgid")
    assert is_forbidden("relay", "game.ai.levels")
    assert is_forbidden("game.ui", "js.document")
    assert is_forbidden("game.ui", "web.board")
    assert list(comparisons_with_a_variant(ast.parse("terms.variant.id in ('snake', 'plakoto')")))
    assert list(comparisons_with_a_variant(ast.parse("terms.variant is not STANDARD")))
    assert list(comparisons_with_a_variant(ast.parse("variant.id in FOREIGN_NAMES")))
