"""A misspelt field of a club must fail mypy, so no field may be read in a way that mypy does not check."""

import ast

from tests.test_layers import sources


def names_a_field(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def unchecked(tree):
    """To mypy, an unknown key is never `in` a shape, and `get` gives an object for it, which passes for a condition."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
            if names_a_field(node.left):
                yield ast.unparse(node)
        elif isinstance(node, ast.If | ast.IfExp | ast.Assert) and is_get(node.test):
            yield ast.unparse(node.test)


def is_get(node):
    if isinstance(node, ast.UnaryOp):
        return is_get(node.operand)
    if isinstance(node, ast.BoolOp):
        return any(map(is_get, node.values))
    return isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "get" and names_a_field(node.args[0])


def test_no_field_is_only_tested_for():
    assert len(list(unchecked(ast.parse('if "seal" in sit and (1 if not sit.get("seal") else 2): pass')))) == 2
    files = [each for package in ("game", "relay", "web") for each in sources(package) if "club" in str(each[0])]
    assert len(files) > 20
    assert [f"{path}: {text}" for path, tree in files for text in unchecked(tree)] == []
