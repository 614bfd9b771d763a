"""Reads which modules a source file imports. Runs under CPython and inside Pyodide."""

import ast
from collections.abc import Iterator
from typing import NamedTuple


class Import(NamedTuple):
    module: str
    names: list[str]
    """What `from module import …` takes; any of them may be a submodule."""
    certain: bool
    """Whether merely importing the file runs it, with no way round."""


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def with_parents(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[:depth]) for depth in range(1, len(parts) + 1)]


def imports_of(path: str, source: bytes) -> list[Import]:
    """The imports of the file at `path` (relative to its import root), but for those that only type checkers read."""
    tree = ast.parse(source, path)
    found = []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            found += [Import(alias.name, [], node in tree.body) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = path.split("/")[: -node.level] if node.level else []
            module = ".".join([*package, node.module] if node.module else package)
            found.append(Import(module, [alias.name for alias in node.names], node in tree.body))
    return found


def _statements(parent: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.expr):
            continue
        if isinstance(node, ast.If) and _never_runs(node.test):
            node = ast.Module(node.orelse, [])
        yield node
        yield from _statements(node)


def _never_runs(test: ast.expr) -> bool:
    return ast.unparse(test) in ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")
