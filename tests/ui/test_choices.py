"""The chooser of games and options, the gallery, and the keys."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import MONEY, ROLLS, VARIANTS, ClockSpeed, Roll, Terms
from game.rules.terms import GAMES, OPTIONS, TAVLA
from game.ui.games import gallery
from game.ui.games.chooser import BAN, CUSTOMS, Chooser, with_game, with_length
from game.ui.session.keys import action_for
from game.ui.shell.names import cafe_name, describe


def switched(terms, *switches):
    """Each switch is tapped in turn."""
    chooser = Chooser()
    chooser.begin(terms)
    for switch in switches:
        chooser.switch(switch, not chooser.is_on(switch))
    return chooser.terms


def test_the_cube_turns_the_koks_on_and_the_koks_can_be_turned_off_again():
    assert switched(Terms(), "cube") == Terms(cube=True, koks=True)
    assert switched(Terms(), "cube", "koks") == Terms(cube=True)
    assert switched(Terms(), "cube", "cube") == Terms()


def test_turning_the_cube_on_and_off_leaves_a_koks_that_was_on_by_itself():
    assert switched(Terms(koks=True), "cube", "cube") == Terms(koks=True)
    assert switched(Terms(), "cube", "koks", "koks", "cube") == Terms(koks=True)
    assert switched(switched(Terms(koks=True), "cube"), "cube") == Terms(koks=True)


def test_the_jacoby_rule_needs_an_open_session_and_the_cube():
    assert switched(Terms(MONEY), "jacoby") == Terms(MONEY)
    assert not switched(Terms(), "cube", "jacoby").jacoby
    session = switched(Terms(MONEY), "cube", "jacoby")
    assert session.has_jacoby
    assert not with_length(session, 5).jacoby and not switched(session, "cube").jacoby


def test_a_game_keeps_the_options_that_go_with_it():
    usual = Terms(7, cube=True, koks=True, winner_starts=True, clock=ClockSpeed.FAST)
    plakoto = with_game(usual, "plakoto")
    assert plakoto == usual._replace(variant=VARIANTS["plakoto"], koks=False)
    assert with_game(plakoto, "standard") == usual


def test_a_preset_brings_its_terms_and_takes_its_customs_away_again():
    assert with_game(Terms(cube=True), "tavla") == Terms(5, open_afresh=True, winner_starts=True)
    assert with_game(GAMES["tavli"], "standard") == Terms(5)


def test_tavla_has_the_ban_on_hit_and_run_as_its_one_switch():
    banned = switched(TAVLA, BAN, "cube")
    assert banned == TAVLA._replace(variant=VARIANTS["caucasian"])
    assert describe(banned) == "Tavla to 5 · No hit and run"
    assert switched(banned, BAN) == TAVLA


@given(st.lists(st.sampled_from([*GAMES, *OPTIONS * 3, *CUSTOMS * 3, "jacoby", BAN, MONEY, 25])))
def test_no_choices_lead_to_terms_that_do_not_go_together(choices):
    chooser = Chooser()
    for choice in choices:
        if choice in GAMES:
            chooser.set_game(choice)
            assert chooser.terms.game == choice
        elif isinstance(choice, int):
            chooser.terms = with_length(chooser.terms, choice)
        else:
            chooser.switch(choice, not chooser.is_on(choice))
        assert Terms.from_json(chooser.terms.to_json()) == chooser.terms


@pytest.mark.parametrize(
    ("language", "first"), [("en", "standard"), ("ru", "long-nardy"), ("tr", "tavla"), ("el", "tavli")]
)
def test_the_gallery_has_every_game_once_with_the_players_own_first(language, first):
    shown = gallery.in_order(language)
    assert (shown[0], sorted(shown)) == (first, sorted(GAMES))
    assert all(map(gallery.tagline, shown))


def test_every_paragraph_of_the_rules_belongs_to_a_game_and_no_game_has_a_heading_twice():
    markup = (Path(__file__).parents[2] / "web/games/games.html").read_text("utf-8")
    paragraphs = [(set(topics.split()), title) for topics, title in re.findall(r'topics="(.*?)"><dt>(.*?)<', markup)]
    options = Terms(0, cube=True, koks=True, jacoby=True), Terms(cube=True), Terms(draws=True), Terms(giveaway=True)
    pages = [gallery.rule_topics(terms.game, terms) for terms in (*GAMES.values(), *options)]
    assert set().union(*(topics for topics, _ in paragraphs)) <= set().union(*pages)
    for page in pages:
        titles = [title for topics, title in paragraphs if topics & page]
        assert len(set(titles)) == len(titles) and {"Who starts", "Scoring", "The match"} < set(titles)


@pytest.mark.parametrize(
    ("terms", "said", "unsaid"),
    [
        (Terms(giveaway=True), {"giveaway", "single"}, {"first-off", "gammon"}),
        (Terms(cube=True, koks=True), {"cube", "crawford", "koks"}, {"jacoby"}),
        (Terms(1, cube=True), {"match"}, {"cube"}),
        (Terms(open_afresh=True), {"afresh"}, {"opening"}),
        (TAVLA._replace(variant=VARIANTS["caucasian"], length=0), {"caucasian", "session"}, {"hit-and-run", "match"}),
    ],
)
def test_a_games_rules_follow_the_terms_above_them(terms, said, unsaid):
    assert gallery.rule_topics(terms.game, terms) & (said | unsaid) == said


def test_each_roll_has_a_cafe_name_of_its_own():
    assert len(set(map(cafe_name, ROLLS))) == 21
    assert [cafe_name(Roll(*roll)) for roll in ((6, 6), (5, 6), (5, 3))] == ["düşeş", "şeş beş", "penc-ü se"]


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
