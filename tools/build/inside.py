"""The part of the build that runs inside Pyodide, since bytecode suits only the Python that compiled it."""

import _imp
import ast
import json
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from tools.build.imports import imports_of


def compile_folder(folder: str) -> None:
    """Puts a .pyc beside each .py."""
    for file in Path(folder).rglob("*.py"):
        path = file.relative_to(folder).as_posix()
        file.with_suffix(".pyc").write_bytes(_bytecode(path, _without_annotations(ast.parse(file.read_bytes(), path))))


def compile_library(folder: str) -> None:
    """Turns the files of source.zip that paths.json lists into compiled.zip, with their imports in index.json."""
    imports = {}
    with zipfile.ZipFile(f"{folder}/source.zip") as sources, zipfile.ZipFile(f"{folder}/compiled.zip", "w") as out:
        for path in json.loads(Path(folder, "paths.json").read_text()):
            source = sources.read(path)
            imports[path] = imports_of(path, source)
            out.writestr(path + "c", _bytecode(path, source))
    built_in = [*sys.builtin_module_names, *_imp._frozen_module_names()]  # type: ignore[attr-defined]
    Path(folder, "index.json").write_text(json.dumps({"imports": imports, "built_in": built_in}))


def _without_annotations(tree: ast.Module) -> ast.Module:
    """Nothing in the page reads those of functions, and each function's would be one more function to load."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def _bytecode(path: str, source: bytes | ast.Module) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
