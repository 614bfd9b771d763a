"""The chooser of variants and options, and the keys."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import VARIANTS, Terms
from game.rules.terms import OPTIONS
from game.ui.chooser import is_open, with_option, with_variant
from game.ui.session.keys import action_for


def test_the_cube_turns_the_koks_on_and_the_koks_can_be_turned_off_again():
    with_cube = with_option(Terms(), "cube", True)
    assert with_cube == Terms(cube=True, koks=True)
    assert with_option(with_cube, "koks", False) == Terms(cube=True)
    assert with_option(with_cube, "cube", False) == Terms()


def test_a_variant_keeps_the_options_that_go_with_it():
    plakoto = with_variant(Terms(5, cube=True, koks=True), VARIANTS["plakoto"])
    assert plakoto == Terms(5, VARIANTS["plakoto"], cube=True)
    assert [option for option in OPTIONS if is_open(plakoto, option)] == ["cube"]


@given(st.lists(st.sampled_from(list(VARIANTS.values())) | st.tuples(st.sampled_from(OPTIONS), st.booleans())))
def test_no_choices_lead_to_terms_that_do_not_go_together(choices):
    terms = Terms()
    for choice in choices:
        terms = with_option(terms, *choice) if len(choice) == 2 else with_variant(terms, choice)
        assert terms.conflict() is None


@pytest.mark.parametrize(
    ("key", "code", "free", "tabbed"),
    [
        ("r", "KeyR", "roll", "roll"),
        ("R", "KeyR", "roll", "roll"),
        ("к", "KeyR", "roll", "roll"),
        ("p", "KeyR", None, None),
        ("ы", "KeyS", "swap-dice", "swap-dice"),
        (" ", "Space", "roll", None),
        ("Enter", "NumpadEnter", "done", None),
        ("Backspace", "Backspace", "undo", "undo"),
        ("Escape", "Escape", "deselect", "deselect"),
    ],
)
def test_a_control_reached_by_tab_keeps_space_and_enter_and_no_key_fires_while_typing(key, code, free, tabbed):
    assert [action_for(key, code, focus) for focus in ("free", "tabbed", "typing")] == [free, tabbed, None]
