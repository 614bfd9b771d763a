"""The translations are whole, and fit the text that they stand for."""

import re

import pytest

from game import i18n
from tools.build import ROOT, BuildError, catalogues

ADVICE = "run `make catalogues` and translate what is new"


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def skeleton(text):
    """What a translation must keep: placeholders, tags, and commands to type."""
    return sorted(re.findall(r"\{[^}]*\}|<code>.*?</code>|<[^>]*>|[{}<]", text))


@pytest.fixture(scope="module")
def source():
    return catalogues.template(ROOT)


@pytest.fixture(scope="module", params=catalogues.TRANSLATED)
def catalogue(request):
    return catalogues.read(ROOT, request.param)


def test_a_catalogue_holds_just_the_messages_of_the_source(catalogue, source):
    assert keys(catalogue) == keys(source), ADVICE


def test_every_message_is_translated_in_every_plural_form(catalogue):
    assert [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))] == [], ADVICE


def test_a_translation_keeps_the_placeholders_and_tags(catalogue):
    for message in (message for message in catalogue if message.id):
        for form in filter(None, forms(message.string)):
            assert skeleton(form) == skeleton(forms(message.id)[-1]), form


def test_russian_counts_in_three_forms():
    i18n.install(catalogues.compiled(catalogues.read(ROOT, "ru")))
    try:
        said = [i18n.ngettext("{n} point", "{n} points", n).format(n="").strip() for n in (1, 2, 5, 11, 21)]
    finally:
        i18n.install(None)
    assert said == ["очко", "очка", "очков", "очков", "очко"]


def test_text_is_found_inside_an_f_string_and_refused_if_it_is_not_literal(tmp_path):
    (tmp_path / "index.html").write_text("")
    (tmp_path / "web").mkdir()
    (tmp_path / "web/a.py").write_text("""f"{_('Roll')}!" + pgettext("cube", "Double")""")
    assert keys(catalogues.template(tmp_path)) == {(None, "Roll"), ("cube", "Double")}
    (tmp_path / "web/a.py").write_text('_(f"Game {number}")')
    with pytest.raises(BuildError, match="only literal text"):
        catalogues.template(tmp_path)
