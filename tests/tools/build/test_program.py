"""The build, and not the page, fails on an import that the page could not satisfy."""

import pytest

from tools.build import BuildError
from tools.build.library import Library
from tools.build.program import Program


@pytest.fixture(scope="module")
def library():
    return Library()


@pytest.fixture
def program(tmp_path, library):
    def program(**modules):
        (tmp_path / "web").mkdir(exist_ok=True)
        for name, source in modules.items():
            (tmp_path / "web" / f"{name}.py").write_text(source)
        return Program(tmp_path, library, ["web.main"])

    return program


def shipped(library, program):
    return library.trimmed_to(program.standard)


@pytest.mark.parametrize(
    ("source", "culprit"),
    [
        ("import sqlite3", "sqlite3"),
        ("def later():\n    from email.utils import quote", "email.utils"),
        ("from urllib import request", "urllib.request"),
        ("import zipapp", "zipapp"),
        ("import nowhere_to_be_found", "nowhere_to_be_found"),
        ("import web.missing", "web.missing"),
    ],
)
def test_an_import_that_the_page_lacks_is_named_with_its_file(program, source, culprit):
    with pytest.raises(BuildError, match=f"web/other.py imports {culprit},"):
        program(main="from . import other", other=source)


def test_a_standard_module_is_shipped_only_if_something_can_reach_it(program, library):
    assert "statistics.pyc" not in shipped(library, program(main=""))
    assert {"statistics.pyc", "fractions.pyc"} <= set(shipped(library, program(main="import statistics")))


def test_what_only_a_type_checker_imports_is_left_out(program):
    found = program(main="if TYPE_CHECKING:\n    import sqlite3, web.late\nelse:\n    import web.now", late="", now="")
    assert set(found.sources) == {"web/__init__.py", "web/main.py", "web/now.py"}


def test_a_package_from_pypi_is_bundled(program):
    assert program(main="import qrcodegen").packages == {"qrcodegen"}


def test_a_syntax_error_is_named_with_its_line(program):
    with pytest.raises(BuildError, match=r"web/main\.py, line 2"):
        program(main="\ndef (")
