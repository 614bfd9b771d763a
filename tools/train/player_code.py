"""Compiles the player's own functions, so that a net is trained on the very features that it will be shown."""

import ast
from copy import deepcopy
from functools import cache
from inspect import getsource, isfunction, unwrap
from typing import Any, cast

import numpy as np

from tools.train.compiler import Function, compiled


def compiled_copy(function: Function) -> Function:
    """The function and all that it calls, without their caches, and with tuples in place of lists."""
    return cast(Function, _copy(unwrap(function)))


@cache
def _copy(function: Any) -> Any:
    source: Any = ast.parse(getsource(function))
    source.body[0].decorator_list = []
    names = {node.id for node in ast.walk(source) if isinstance(node, ast.Name)} & function.__globals__.keys()
    scope = {name: _for_numba(function.__globals__[name]) for name in names} | {"__name__": function.__module__}
    source = ast.fix_missing_locations(_ListsToTuples().visit(source))
    exec(compile(source, f"<{function.__module__}>", "exec"), scope)
    return compiled(scope[function.__name__])


def _for_numba(value: Any) -> Any:
    if isinstance(value, bytes):
        return np.array(list(value))
    return compiled_copy(value) if isfunction(unwrap(value)) else value


class _ListsToTuples(ast.NodeTransformer):
    """A GPU has no lists. Those of the features have fixed lengths, so tuples do as well."""

    def visit_List(self, node: ast.List) -> ast.expr:
        return ast.Tuple([self.visit(each) for each in node.elts], node.ctx)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """`list(numbers)` becomes `numbers`."""
        self.generic_visit(node)
        return node.args[0] if ast.unparse(node.func) == "list" else node

    def visit_ListComp(self, node: ast.ListComp) -> ast.expr:
        """`[f(n) for n in range(1, 3)]` becomes `(f(1), f(2))`."""
        [loop] = node.generators
        if loop.ifs or not isinstance(loop.iter, ast.Call) or ast.unparse(loop.iter.func) != "range":
            raise SyntaxError(f"the trainer compiles only lists over a whole, fixed range: {ast.unparse(node)}")
        name, numbers = ast.unparse(loop.target), range(*map(ast.literal_eval, loop.iter.args))
        return ast.Tuple([_Substitute(name, number).visit(deepcopy(node.elt)) for number in numbers], ast.Load())


class _Substitute(ast.NodeTransformer):
    def __init__(self, name: str, number: int) -> None:
        self._name, self._number = name, number

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(self._number) if node.id == self._name else node
