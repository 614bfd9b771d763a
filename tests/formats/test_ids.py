"""XGIDs and GNU Backgammon IDs."""

import random
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats.errors import FormatError
from game.formats.gnu_id import write_gnu_id
from game.formats.ids import read_position
from game.formats.links.position import position_address, read_position_link
from game.formats.notation import notation
from game.formats.xgid import write_xgid
from game.rules import BAR, OFF, VARIANTS, Cube, Owner, Roll, Situation, Step, Terms
from game.table import IN_PLAY
from tests.playing import START, layout, random_record

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:0"
TOP_ON_ROLL = "XGID=aa----E-C---eE---c-e---AA-:1:1:-1:52:1:2:0:5:6"


def test_an_xgid_gives_the_position_the_roll_and_the_terms():
    assert read_position(OPENING).situation == Situation(START, Roll(3, 1), Terms(3))


def test_with_the_top_side_on_roll_everything_is_seen_from_it():
    situation, mover_on_top = read_position(TOP_ON_ROLL)
    assert mover_on_top
    assert (situation.position.mine[BAR], situation.my_score, situation.cube) == (1, 2, Cube(2, Owner.OTHER))
    assert write_xgid(situation, mover_on_top=True) == TOP_ON_ROLL


@pytest.mark.parametrize(("ending", "koks"), [("3:0", False), ("3:6", True), ("0:0", True)])
def test_a_koks_counts_in_money_play_and_with_a_cube_unless_told(ending, koks):
    xgid = OPENING.removesuffix("3:0") + ending
    assert read_position(xgid).situation.terms.koks == koks
    assert read_position(xgid, koks=not koks).situation.terms.koks != koks


def test_pins_are_an_eleventh_field():
    position = layout({7: 2, 20: 1}, {18: 1, 5: 3})._replace(my_pinned=frozenset({20}), their_pinned=frozenset({18}))
    situation = Situation(position, None, Terms(3, VARIANTS["plakoto"]))
    assert write_xgid(situation) == "XGID=-------B------------c-----:0:0:1:00:0:0:0:3:0:7,20"
    assert read_position(write_xgid(situation)).situation == situation


def test_a_gnu_id_is_written_as_gnu_backgammon_writes_it():
    situation = read_position("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:6").situation
    assert write_gnu_id(situation) == "4HPwATDgc/ABMA:cImlAAAAAAAE"


@pytest.mark.parametrize(
    "text",
    [
        OPENING.removeprefix("XGID="),
        f"\ufeff  {OPENING.replace('XGID', 'xgid')} \r\n",
        f"What would you do?\n{OPENING}\n\nX:Ann  O:Bob\n +13-14-15-+",
        f'"{OPENING}".',
        "4HPwATDgc/ABMA",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : cImlAAAAAAAE",
        "Interestingly, unexpectedness: GNUBGID 4HPwATDgc/ABMA:cImlAAAAAAAE",
    ],
)
def test_an_id_is_found_in_what_people_paste(text):
    assert read_position(text).situation.position == START


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "neither an XGID nor"),
        ("x" * 10_001, "at most 10000"),
        (OPENING.removesuffix(":0"), "10 fields"),
        (OPENING.replace("=-b", "=b"), "26 characters"),
        (OPENING.replace("-E-C", "-F-C"), "16 checkers"),
        (OPENING.replace("-E-C", "-Z-C"), "'Z'"),
        (OPENING.replace("=-b", "=Ab"), "other side's bar"),
        (OPENING.replace(":31:", ":71:"), "dice"),
        (OPENING.replace(":1:31", ":2:31"), "turn"),
        (OPENING.replace("31:0", "31:3"), "already over"),
        (OPENING + ":2", "which is empty"),
        (OPENING.replace("----E", "\u2014E").replace("---e", "\u2014e"), "long dashes"),
        (OPENING.replace("0:0:1:31:", "1:-1:1:D:"), "may not double"),
        ("Position ID: 4HPwATDgc/AB", "14 characters"),
        ("4HPwATDgc/ABMA:cIml", "Match ID of 12"),
        ("/////////////w:cImlAAAAAAAE", "too many checkers"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_id_names_its_fault(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_position(text)


ASKED = "XGID=-b----E-C---dE---c-ea---B-:0:0:1:64:2:1:0:5:6"
POSITION_ID, MATCH_ID = "0OfgATDgc/ABMA", "cAmzABAAEAAE"


@pytest.mark.parametrize(
    "text",
    [
        f"https://example.org/board?id={POSITION_ID}%3A{MATCH_ID}",
        f"https://example.org/board?id={quote(POSITION_ID, safe='')}&match={MATCH_ID}",
        f"https://example.org/position/{POSITION_ID}:{MATCH_ID}",
        f"INTERMEDIATE final\nPosition ID: {POSITION_ID}\nMatch ID: {MATCH_ID}",
        f"Match ID: {MATCH_ID}, Position ID: {POSITION_ID}",
        f"{POSITION_ID} {MATCH_ID}",
        f"This is the XGID:\n{ASKED}",
        f"I had {ASKED}, and ran.",
        f"I had {ASKED},5 away.",
        f"{ASKED}: what now?",
        ASKED.replace("=", ":"),
        f"https://example.org/image?q={quote(ASKED)}&w=300",
        ASKED.replace("--", "\u2014"),
        ASKED.replace("---", "\u2014").replace("--", "\u2013"),
        ASKED.replace("-", "\u2011"),
    ],
)
def test_dice_score_and_cube_survive_links_labels_and_word_processors(text):
    assert read_position(text) == read_position(ASKED)


@pytest.mark.parametrize("match_id", [MATCH_ID[:-1], MATCH_ID + "A", MATCH_ID.replace("z", "-"), "cI//ABAAEAAE"])
@pytest.mark.parametrize("between", [":", "\nMatch ID: ", "%3A"])
def test_a_damaged_match_id_is_not_passed_over(between, match_id):
    with pytest.raises(FormatError, match="Match ID is damaged"):
        read_position(POSITION_ID + between + match_id)


def test_a_word_is_not_taken_for_a_match_id():
    assert read_position(f"INTERMEDIATE {POSITION_ID}") == read_position(POSITION_ID)


@pytest.mark.parametrize("write", [write_xgid, write_gnu_id])
@pytest.mark.parametrize("on_top", [False, True])
def test_a_pending_double_is_a_question_of_its_own(write, on_top):
    situation = read_position(ASKED.replace(":64:", ":00:")).situation
    diagram = read_position(write(situation, mover_on_top=on_top, doubled=True))
    assert (*diagram, diagram.doubled) == (situation, on_top, True)
    assert not read_position(write(situation, mover_on_top=on_top)).doubled


@pytest.mark.parametrize(("dice", "value"), [("B", 4), ("R", 8)])
def test_a_beaver_leaves_the_cube_with_the_side_that_was_doubled(dice, value):
    assert read_position(f"{OPENING[:31]}:0:0:1:{dice}:0:0:2:0:10").situation.cube == Cube(value, Owner.OTHER)


@pytest.mark.parametrize("field", range(4))
def test_in_money_play_the_crawford_field_holds_jacoby_and_beavers(field):
    xgid = f"{OPENING[:31]}:0:0:1:00:0:0:{field}:0:6"
    situation = read_position(xgid).situation
    assert (situation.terms.jacoby, situation.terms.beavers, situation.crawford) == (field % 2, field > 1, False)
    assert write_xgid(situation) == xgid
    assert read_position(write_gnu_id(situation)).situation.terms.jacoby == field % 2


def test_a_one_way_board_is_in_the_bottom_sides_numbering():
    situation = read_position("------------o-----------O-:0:0:1:00:0:0:0:3:0", VARIANTS["fevga"]).situation
    assert situation.position == layout({24: 15}, {24: 15})


@pytest.mark.parametrize(
    "terms",
    [
        *(Terms(5, variant) for variant in VARIANTS.values()),
        Terms(7, cube=True),
        Terms(0, cube=True, koks=True, jacoby=True, beavers=True),
        Terms(draws=True),
        Terms(giveaway=True),
        Terms(5, VARIANTS["fevga"], open_afresh=True, winner_starts=True, tavli=True),
    ],
)
def test_a_link_carries_every_game_and_rule(terms):
    situation = Situation(terms.variant.layout(1, random.Random(1).randrange), Roll(4, 2), terms, started=terms.draws)
    address = position_address(situation)
    assert read_position_link(f"See https://example.org/bg/#{address} and tell me").situation == situation
    assert read_position_link(address.replace(":", "%3A")).situation == situation


def test_a_released_link_keeps_its_meaning():
    address = f"position={OPENING[5:]}&variant=caucasian&rules=koks"
    situation = Situation(START, Roll(3, 1), Terms(3, VARIANTS["caucasian"], koks=True))
    assert (read_position_link(address).situation, position_address(situation)) == (situation, address)


@pytest.mark.parametrize("more", ["&variant=chess", "&rules=castling"])
def test_a_link_from_a_later_version_asks_for_an_update(more):
    with pytest.raises(FormatError, match="update"):
        read_position_link(f"position={OPENING[5:]}{more}")


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.sampled_from(list(VARIANTS.values())), st.integers(), st.booleans())
def test_ids_round_trip_with_checkers_on_the_bar_too(variant, seed, on_top):
    match = random_record(Terms(5, variant, cube=True, koks=variant.koks), seed, commands=100).match
    for state, _ in match.history():
        if state.phase in IN_PLAY:
            situation = state.situation._replace(started=False, roll=state.roll and Roll(*state.roll.dice[:2]))
            for write in [write_xgid] + [write_gnu_id] * (not variant.pins):
                assert read_position(write(situation, mover_on_top=on_top), variant) == (situation, on_top)


@pytest.mark.parametrize(
    ("steps", "text"),
    [
        ([Step(6, 5, 1), Step(8, 5, 3)], "8/5 6/5"),
        ([Step(24, 18, 6), Step(18, 13, 5)], "24/13"),
        ([Step(BAR, 22, 3, hit=True), Step(22, 20, 2)], "bar/22*/20"),
        ([Step(13, 7, 6, hit=True), Step(13, 7, 6), Step(24, 18, 6), Step(24, 18, 6)], "24/18(2) 13/7*(2)"),
        ([Step(6, OFF, 6), Step(5, OFF, 5)], "6/off 5/off"),
        ([], ""),
    ],
)
def test_a_play_is_written_as_players_write_it(steps, text):
    assert notation(steps) == text


MEANT = "XGID=-b----E-C---dE---c-ea---B-:0:0:1:64:2:1:0:5:6"
SNOWIE = "5;0;0;0;0;Ada;Boris;0;2;1;1;0;0;-2;0;0;0;0;5;0;3;0;0;0;-4;5;0;0;0;-3;0;-5;-1;0;0;0;2;0;6;4;"
FIBS = "board:You:Boris:5:2:1:0:-2:0:0:0:0:5:0:3:0:0:0:-4:5:0:0:0:-3:0:-5:-1:0:0:0:2:0:1:6:4:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:2:0:0:0"  # noqa: E501
# The same game as the other player is sent it.
FIBS_WAITING = "board:You:Ada:5:1:2:0:-2:0:0:0:0:5:0:3:0:0:0:-4:5:0:0:0:-3:0:-5:-1:0:0:0:2:0:1:0:0:6:4:1:1:1:0:-1:1:25:0:0:0:0:0:0:0:0:0"  # noqa: E501
SAVED = (Path(__file__).parent.parent / "fixtures" / "inputs" / "saved-position.sgf").read_text()


@pytest.mark.parametrize(
    "text",
    [
        *(f"{mark}{MEANT}{mark}" for mark in ("_", "__", "*", "**", "`", "```\n", "~")),
        "_0OfgATDgc/ABMA:cAmzABAAEAAE_",
        f"`https://example.org/#position={MEANT[5:]}&rules=koks`",
        SNOWIE,
        f"Move 12:\r\n{SNOWIE}\r\n",
        FIBS,
        FIBS_WAITING,
        SAVED,
        SAVED.replace("PL[W]DI[64]", "W[64xrrn]A[0]"),
    ],
)
def test_a_position_is_read_as_other_programs_and_forums_give_it(text):
    assert write_xgid((read_position_link(text) or read_position(text)).situation) == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SNOWIE[:60], "Snowie position is cut off"),
        (FIBS[:60], "FIBS position is cut off"),
        (SNOWIE.replace(";-4;", ";-9;"), "20 checkers"),
        (SAVED.replace("PL[W]DI[64]", "W[64xrrn];B[21abac]"), "a match, not one position"),
    ],
)
def test_other_programs_text_that_is_no_position_says_why(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_position(text)


@pytest.mark.parametrize(
    ("fields", "has_cube"),
    [
        ("0:0:1:00:0:0:0:5:0", False),
        ("1:1:1:00:0:0:0:5:0", True),
        ("0:-1:1:00:0:0:0:5:0", True),
        ("0:0:1:D:0:0:0:5:0", True),
        ("0:0:1:B:0:0:0:0:0", True),
        ("0:0:1:31:4:0:1:5:0", True),
        ("0:0:1:31:0:0:1:0:0", True),
    ],
)
def test_a_limit_of_0_means_no_cube_unless_the_id_shows_one_or_is_asked_about_it(fields, has_cube):
    text = f"XGID=-b----E-C---eE---c-e----B-:{fields}"
    assert read_position(text).situation.terms.cube == has_cube
    assert read_position(text, about_cube=True).situation.terms.cube
