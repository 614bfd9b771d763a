"""Which words of a page are found for translation."""

import pytest

from tools.build.markup import messages, translated


@pytest.mark.parametrize(
    ("markup", "found"),
    [
        ("<p>Roll\n   the dice.</p>", ["Roll the dice."]),
        ("<p>Press <kbd>R</kbd> to <b>roll</b>.</p>", ["Press <kbd>R</kbd> to <b>roll</b>."]),
        ("<td><kbd>Enter</kbd></td>", ["Enter"]),
        ('<label><input type="radio"> Hints</label>', ["Hints"]),
        ('<p><b id="count">3</b> pips</p>', ["pips"]),
        ('<button aria-label="Close &amp; go" title="Shut" id="close"></button>', ["Close & go", "Shut"]),
        ('<meta name="description" content="A game">', ["A game"]),
        ('<p translate="no" title="XGID">Sheshbesh <span>too</span></p>', []),
        ("<p>0 : 0</p><p>&nbsp;</p><script>let words</script><!-- a remark -->", []),
    ],
)
def test_a_message_is_a_whole_sentence_or_an_attribute_that_people_meet(markup, found):
    assert messages(markup) == found


def test_all_but_the_words_is_left_as_it_was():
    markup = '<!doctype html><svg viewBox="0 0 1 1"><use href="#a"/></svg>\n<p class="x"> Fish &amp; chips <input></p>'
    assert translated(markup, str) == markup
    assert translated(markup, lambda _: "Balık") == markup.replace("Fish &amp; chips", "Balık")


def test_a_quote_in_a_translation_stays_inside_its_attribute():
    assert translated('<a title="Done"></a>', lambda _: '"Tamam"') == '<a title="&quot;Tamam&quot;"></a>'
