"""What the coach says of mistakes from real play, and of positions whose reason every player knows."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from game.cli.kernel import load_computer
from game.coach import Decision, Kind
from game.coach.habits import Habit, habit_words
from game.coach.judge import explained, judge_choice
from game.coach.lessons.tasks import board
from game.formats.match_files.written_plays import plays_meant, read_legs
from game.formats.xgid import read_xgid, write_xgid
from game.rules import BAR, MONEY, VARIANTS, Roll, Situation, Terms, Turn
from game.rules.variants import USUAL
from game.ui.analysis.diagrams import reply_diagram
from game.ui.analysis.reason_words import answer, sentence, sentences
from tests.coach import claim_checks
from tests.coach.mistakes import mistakes

FOR_MONEY, MATCH = Terms(MONEY, cube=True, koks=True), Terms(7, cube=True, koks=True)
SAMPLES = [
    ("standard", 1, 20),
    pytest.param("standard", 2, 200, marks=pytest.mark.heavy),
    *(pytest.param(game, 3, 12, marks=pytest.mark.heavy) for game in ("long-nardy", "fevga", "plakoto")),
]


@cache
def sample(game, seed, count):
    return [explained(load_computer(), verdict) for verdict in islice(mistakes(seed, VARIANTS[game]), count)]


@pytest.mark.parametrize(("game", "seed", "count"), SAMPLES)
def test_each_claim_in_each_sentence_holds(game, seed, count):
    false = []
    for verdict in sample(game, seed, count):
        assert verdict.reasons or verdict.cube, "a mistake has figures at least"
        for text in sentences(verdict):
            try:
                claim_checks.check(verdict, text)
            except AssertionError as error:
                false.append((text, str(error), write_xgid(verdict.decision.situation)))
    assert not false, "\n".join(map(str, false))


@pytest.mark.parametrize(("game", "seed", "count"), SAMPLES[:2])
def test_the_score_is_named_when_and_only_when_it_changes_the_answer(game, seed, count):
    """Money play is searched afresh. Where that leaves the answer within the search's own error, either will do."""
    changed, same = [], []
    for verdict in sample(game, seed, count):
        is_named = any("for money" in text.lower() for text in sentences(verdict))
        if verdict.decision.situation.terms.length == MONEY:
            margin = 1
        elif verdict.cube:
            money, margin = claim_checks.money_margin(verdict)
            if verdict.decision.kind == Kind.DOUBLE and verdict.cube.action == (False, True) and money.is_too_good:
                margin = int(verdict.cube.no_double > 1)  # Too good is another answer than not good enough.
            if verdict.decision.kind == Kind.DOUBLE and verdict.cube.action.double:  # The reply is part of the answer.
                margin = min(margin, claim_checks.money_margin(verdict, Kind.TAKE)[1])
        else:
            losses, ranked = claim_checks.money_losses(verdict)
            if abs(ranked[0].equity) == pytest.approx(1, abs=0.06 if ranked[0].equity > 0 else 0.01):
                continue  # One side cashes, so no play is the answer.
            serves_both = ranked[0].play.result != verdict.rival.play.result and any(
                each.play.result == ranked[0].play.result and verdict.plays[0].equity - each.equity < 0.02
                for each in verdict.plays[1:]
            )
            if serves_both:
                continue
            best, other = (losses[each.play.result] for each in claim_checks.both(verdict))
            margin = -best if best > 0.04 or not other else other if not best else 0.02
        if margin <= 0:
            changed.append(is_named)
        elif margin > 0.045:
            same.append(is_named)
    assert all(changed) and not any(same)
    assert len(changed) >= count // 100 and len(same) >= count // 2


def explain(situation, play=None, kind=Kind.PLAY, yes=False):
    turn = play and Turn.begin(situation.position, situation.roll, situation.terms.variant)
    decision = Decision(kind, situation, play and plays_meant(turn, read_legs(play))[0], yes)
    verdict = explained(load_computer(), judge_choice(load_computer(), decision))
    return verdict, " ".join([answer(verdict), *sentences(verdict)])


def test_a_point_is_compared_with_the_point_that_the_other_play_makes():
    position = board({24: 2, 13: 4, 10: 1, 8: 3, 6: 5}, USUAL)
    verdict, text = explain(Situation(position, Roll(5, 3), FOR_MONEY), "8/3 6/3")
    assert "makes the 5 point, while the other play makes the 3 point" in text
    assert verdict.habits == (Habit.MISSES_POINTS,)


@pytest.mark.parametrize(
    ("play", "said"),
    [
        ("8/3 6/3", "The better play makes the 5 point, while your play makes the 3 point."),
        ("10/5 8/5", "Your play makes the 5 point"),
    ],
)
def test_a_players_own_play_is_called_theirs(play, said):
    position = board({24: 2, 13: 4, 10: 1, 8: 3, 6: 5}, USUAL)
    verdict, _text = explain(Situation(position, Roll(5, 3), FOR_MONEY), play)
    text = " ".join(sentence(reason, verdict, is_own=True) for reason in verdict.reasons)
    assert text.startswith(said) and "the other" not in text


def test_a_blitz_is_told_by_its_gammons_and_the_worst_reply_can_be_drawn():
    position = board({24: 2, 13: 3, 9: 1, 8: 2, 6: 3, 3: 2, 1: 2}, {BAR: 1, 21: 1, 13: 5, 8: 3, 6: 5})
    verdict, text = explain(Situation(position, Roll(6, 2), FOR_MONEY), "24/16")
    assert "hits on the 4 point" in text and "wins more gammons" in text
    assert Habit.MISSES_HITS in verdict.habits
    scene = reply_diagram(verdict, viewer=0)
    assert (scene.position, scene.turn) == (verdict.decision.play.result, "theirs")
    assert scene.numbers == "mine", "the reasons name the points from the mover's side"
    assert f"after the other play is {scene.their_dice[0].value}-{scene.their_dice[1].value}" in text


def test_a_play_for_the_score_says_what_a_gammon_is_worth():
    position = board({BAR: 1, 24: 1, 22: 1, 13: 5, 6: 3, 3: 2, 1: 2}, {20: 1, 17: 1, 13: 3, 8: 3, 7: 2, 6: 5})
    verdict, text = explain(
        Situation(position, Roll(5, 4), MATCH, my_score=6, their_score=5, crawford=True), "bar/21 13/8"
    )
    assert "wins less often" in text and "loses fewer gammons" in text and "Here losing a gammon costs more." in text
    assert "wins fewer gammons" not in text, "they count for nothing here"
    assert Habit.IGNORES_SCORE in verdict.habits


def test_a_double_that_only_the_score_makes_says_so_and_counts_no_pips():
    position = board(USUAL, {24: 2, 13: 4, 8: 4, 6: 4, 3: 1})
    verdict, text = explain(Situation(position, None, MATCH, my_score=3, their_score=6), kind=Kind.DOUBLE)
    assert "for money it would be no double" in text and "a double risks nothing" in text and "pips" not in text
    assert verdict.habits == (Habit.IGNORES_SCORE, Habit.DOUBLES_LATE)


def test_a_gammon_that_would_win_the_match_is_counted_though_a_double_is_free():
    position = board({13: 2, 8: 1, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}, {BAR: 2, 13: 4, 8: 3, 6: 4, 5: 2})
    _verdict, text = explain(Situation(position, None, MATCH, my_score=5, their_score=6), kind=Kind.DOUBLE, yes=True)
    assert "too good" in text and "Played to the end, 9" in text


def test_bearing_off_more_is_the_reason_though_a_play_in_between_is_nearly_as_good():
    position = board({6: 2, 5: 2, 4: 2, 3: 3, 2: 4, 1: 2}, {BAR: 1, 4: 1, 3: 2, 2: 5, 1: 5})
    _verdict, text = explain(Situation(position, Roll(2, 2), Terms(1)), "6/2 6/4 3/1")
    assert "bears off more checkers" in text and "back checker" not in text


def test_a_play_that_ends_the_game_is_explained_beside_one_that_leaves_a_shot():
    position = board({5: 1, 2: 1}, {BAR: 1, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2})
    _verdict, text = explain(Situation(position, Roll(5, 2), Terms(1)), "5/3 3/off")
    assert "bears off more checkers" in text and "wins more often" in text


def test_a_double_that_is_too_good_is_not_counted_as_early_though_it_would_be_taken():
    situation = read_xgid("XGID=aaB-B-BBBa--eC---aacb-A-A-:0:0:1:00:4:0:0:7:6").situation
    verdict, text = explain(situation, kind=Kind.DOUBLE, yes=True)
    assert "too good" in text and verdict.cube.action.take and verdict.habits == (Habit.CASHES_EARLY,)


def test_an_answer_that_only_a_live_cube_would_change_is_not_put_down_to_gammons():
    situation = read_xgid("XGID=-FB-DaB-----A--a----acccc-:0:0:1:43:5:6:1:7:6").situation
    _verdict, text = explain(situation)
    assert "Here nobody can double" in text and "a gammon gains" not in text


@pytest.mark.parametrize(
    ("xgid", "kind", "first"),
    [
        ("XGID=a-B-B-CABC--b----bBc--dc--:0:0:1:00:0:0:0:3:6", Kind.DOUBLE, "The doubler"),
        ("XGID=-a----E-C--aeD---c-e---AAA:0:0:1:00:0:0:0:3:6", Kind.DOUBLE, "Against a double"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:6", Kind.TAKE, "For the take"),
    ],
)
def test_the_first_reason_for_a_cube_action_speaks_for_it(xgid, kind, first):
    """A review in plain words shows no other."""
    verdict, _text = explain(read_xgid(xgid).situation, kind=kind)
    assert sentences(verdict)[0].startswith(first)


def test_the_score_is_named_where_for_money_the_opponent_would_play_on_for_a_gammon():
    _verdict, text = explain(read_xgid("XGID=--D-A-Db----aD---cbeb---B-:0:0:1:43:5:6:1:7:6").situation, "13/6")
    assert "for money the other play would be right" in text


def test_a_pass_that_loses_the_match_is_told_so():
    situation = read_xgid("XGID=-b----E-C---eE---c-e----B-:0:0:-1:D:0:6:0:7:6").situation
    assert "a pass would lose the match" in explain(situation, kind=Kind.TAKE)[1]


def test_a_take_is_not_explained_by_the_gammon_that_the_doubler_could_have_played_on_for():
    verdict, text = explain(read_xgid("XGID=-ccB-CCCB-A-a-----ad-Aba--:0:0:1:D:5:2:0:7:6").situation, kind=Kind.TAKE)
    assert verdict.cube.plays_on and "For the take" in text and "save the gammon" not in text


def test_on_the_last_roll_the_take_point_is_one_in_four():
    _verdict, text = explain(Situation(board({5: 1, 2: 1}, {1: 1}), None, FOR_MONEY), kind=Kind.TAKE)
    assert "wins 47%, and needs about 25% to take" in text
    assert "bear the last checker off with 19 of 36 rolls" in text


@pytest.mark.parametrize(
    ("xgid", "choice", "said", "unsaid"),
    [
        (
            "XGID=-b----E-D---cDa-ab-db--AA-:0:0:1:44:2:1:0:7:6",
            "13/5(2)",
            "makes the 4 point and makes the 2 point",
            "4 point, while",
        ),
        (
            "XGID=--A-BbCaB--BbDa--c-b-b--bA:0:0:1:63:5:2:0:7:6",
            "bar/22 8/2",
            "hits on the 7 point",
            "another home point",
        ),
        ("XGID=--b-BBC-B--Ab---abBcBbba-A:1:-1:1:51:0:4:0:5:6", "bar/24 11/6", "behind on the 24 point", "builder"),
        ("XGID=-b----E-C---dEa--b-ea---B-:0:0:1:61:2:4:1:5:6", "13/6", "from playing a 6", "fewer blots"),
        ("XGID=-b----E-C---dE---d-e----B-:0:0:1:11:5:3:0:7:6", "24/22 6/5(2)", "makes the 7 point", "fewer blots"),
        ("XGID=-aDBCa-E--------a-b---becA:0:0:1:00:1:3:0:7:6", Kind.DOUBLE, "threatens to hit", "left on the bar"),
        ("XGID=-aaB-BE-C---bB---a-bcbb-aA:0:0:1:61:1:6:1:7:6", "bar/24 8/2", "behind the opponent's prime", "builders"),
        ("XGID=aBBBBB----------B----fAeB-:0:0:1:42:4:4:0:5:0", "22/16", "wins more often", "wait for a shot"),
        ("XGID=-BCC--B-B---bB-b---bAbbbc-:0:0:1:21:0:0:0:1:0", "13/11 8/7", "hit on the 13 point", "stops the"),
        ("XGID=-C-B-BC-Ca--bB------cbbcb-:0:0:1:33:5:0:0:7:6", "13/10(2) 6/3 5/2", "pips to bring", "home points"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:64:2:4:1:5:6", "13/7 13/9", "runs from the back", "would run"),
        ("XGID=-aCBBBB-----a----------eh-:1:1:1:00:3:1:0:7:6", Kind.DOUBLE, "needs about 2", "needs about 5"),
        ("XGID=--BAbCD-B-------aA-bcdBba-:0:0:1:42:0:0:0:1:0", "17/15 5/1", "makes the 3 point", "rolls would run"),
        ("XGID=-aBDABA------A---------ABA:0:0:1:33:4:3:0:5:6", "bar/19 13/10 4/1", "loses fewer gammons", "plan is"),
        ("XGID=--A-BDB--bA-BC-b-----dbcb-:1:1:1:66:2:1:0:3:6", "13/7(3) 10/4", "gives up the 13 point", "outside home"),
        ("XGID=aBBBBB-AA-a--B--A---bd--d-:0:0:1:52:0:0:0:1:0", "16/14 8/3", "makes the 8 point", "would run"),
        ("XGID=--BBBBA-----------bcddDBb-:0:0:1:53:0:0:0:1:0", "22/17 6/3", "slot off the 6 point", "gammon"),
        ("XGID=-bBBBCB---B-a------cbbbcB-:0:0:1:61:0:0:0:0:0", "10/4 10/9", "behind the opponent's prime", "keeps the"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:32:0:0:0:0:6", "13/10 6/4", "but further back", "fewer blots"),
        ("XGID=-BC-C-CB-a----c--bAc-bbbA-:0:0:1:53:6:2:1:7:6", "7/2 7/4", "checker on the 18 point", "the 24 point"),
        ("XGID=aCCbCBC--------A--acb--db-:1:-1:1:53:1:3:0:5:6", "15/12 6/1", "bear a first checker off", "starts"),
        ("XGID=-AEC-AD------a---a-aacabe-:1:1:1:42:1:0:0:3:6", "5/1 2/off", "a gap on the 5 point", "bears off more"),
        ("XGID=bACBBBB-----a---abAbcbbB--:1:1:1:00:0:0:0:3:6", Kind.DOUBLE, "gammons gain nothing", "Without a double"),
        ("XGID=-BBB-BCCb--A-------cd-bbb-:1:1:1:43:0:0:0:0:6", "11/7 5/2", "Nothing comes off", "home points"),
        ("XGID=-b---BE-C---eC---Abd-Ab---:1:-1:1:44:0:0:0:0:6", "21/17 13/9 6/2(2)", "Ahead in the race", "so deep"),
        ("XGID=----B-D-C--AeA---b-dbbB-B-:0:0:1:65:5:5:0:7:0", "13/7 6/1", "runs from the back", "wasting pips"),
        ("XGID=-ECAAA----------------b-j-:0:0:1:00:2:5:0:7:6", Kind.DOUBLE, "needs 5.3 on average", "home points"),
        ("XGID=-aa---EBBA--dB---c-d--AbB-:0:0:1:00:3:4:0:5:6", Kind.TAKE, "A pass is almost free", "would be dead"),
        (
            "XGID=-----CBAB--b-b-AabceC-A-B-:1:-1:1:11:1:3:0:5:6",
            "15/14 6/4 5/4",
            "gives up the 6 point",
            "Each home point",
        ),
        ("XGID=--ABAbB-D---bE-a-b-bb-aba-:0:0:1:61:2:0:0:5:0", "8/2 3/2", "points to land on", "Each home point"),
        (
            "XGID=-bCCCDB----a----a-ad-acaa-:2:1:1:42:1:0:0:3:6",
            "4/off 2/off",
            "clears the 6 point",
            "first checker off",
        ),
        ("XGID=-BBA-aB-A-B----A-dcebB-B--:0:0:1:61:0:0:0:1:0", "15/14 10/4", "last checker back", "an anchor"),
        ("XGID=-b----E-C---dE---d-e----B-:0:0:1:43:1:5:0:7:6", "24/21 13/9", "wins more gammons", "extra shots"),
        ("XGID=-BbCDEa---A------bac-cb-a-:1:-1:1:21:1:5:0:7:6", "10/9 3/1", "buries a checker", "so deep"),
        ("XGID=-ACAADA-B---c--B-c-ababab-:0:0:1:43:0:0:0:1:0", "6/2 5/2", "more home points", "Nothing comes off"),
        ("XGID=------E-D-A-bC---bccA-c-bA:0:0:1:64:2:2:0:3:6", "bar/21 20/14", "stays at the back", "risk"),
        ("XGID=-CBCA------------------eg-:1:1:1:00:3:1:0:7:6", Kind.DOUBLE, "hardly a gammon", "0% gammons"),
        ("XGID=aFDCa---------AA---bc--ec-:1:1:1:00:2:2:0:7:6", Kind.DOUBLE, "far ahead", "points in a row"),
        ("XGID=-aB-BCCBa--------bcbbbb-C-:0:0:1:61:2:3:0:5:6", "7/1 7/6", "edge of the block", "has to get going"),
        ("XGID=--B---a-------a-a--bcbbcA-:0:0:1:00:0:0:0:0:6", Kind.DOUBLE, "run a back checker with 11", "would hit"),
        ("XGID=---D-------------------ac-:0:0:1:11:2:4:1:5:6", "3/off 3/2", "5 of 36 rolls would bear", "bears off"),
        ("XGID=---b--E-D---cDb--c-e----B-:0:0:1:51:0:0:0:1:0", "13/7", "can make a better anchor", "runs"),
        ("XGID=bDBBB-BA--A-c------bcAbc--:1:1:1:63:4:3:0:5:6", "21/18 7/1", "so deep", "builders"),
        ("XGID=-bAaB-E-B--CcaA-bb-d-----A:0:0:1:00:1:2:0:3:6", Kind.DOUBLE, "A gammon wins the match", "collects"),
        ("XGID=--ECDAb---------Ba-aacbbc-:0:0:1:32:0:0:0:1:0", "4/1 3/1", "The risk pays", "so deep"),
        ("XGID=-DB-DbC-B-----------abdcc-:1:-1:1:61:0:0:0:0:6", "8/1", "clears the 8 point", "hardest to leave"),
        ("XGID=-----BDbBA--bC---dbd-a--BA:0:0:1:43:4:4:0:5:6", "bar/21 13/10", "An anchor cannot", "The hit adds"),
        ("XGID=-CBBA-D-Ab--B--a---c--afb-:1:-1:1:53:3:4:0:7:6", "8/3 6/3", "The risk pays", "Nothing comes off"),
        ("XGID=-aDCB-C-----a------a-dbdb-:0:0:1:61:0:0:0:0:6", "6/off 3/2", "because of the cube", "The hit adds"),
        (
            "XGID=-b----EBC---eC----Be---c--:0:0:1:00:0:0:0:0:6",
            Kind.DOUBLE,
            "about level in the race",
            "anchor on its 24 point",
        ),
        ("XGID=-CC-BaB-----AA------Bb-h-A:0:0:1:32:1:2:1:3:6", "bar/20", "wins more often", "has to get going"),
        ("XGID=aDB-B-BA----A-------Cb-h--:0:0:1:52:1:2:1:3:6", "20/18 12/7", "make the 5 point", "time to run"),
        ("XGID=--bB--D-B---dD---cac-b-BA-:0:0:1:21:0:0:0:1:0", "13/10", "An anchor further up", "An anchor cannot"),
        ("XGID=-AEBC-A-------------ac-bh-:0:0:1:00:3:2:0:5:6", Kind.DOUBLE, "needs 6.1 on average", "home points"),
        (
            "XGID=----aaE-C---eE---c-e----B-:0:0:1:00:1:5:0:7:6",
            Kind.DOUBLE,
            "about level in the race",
            "more checkers back",
        ),
        ("XGID=-b-B-BCBB--AbB--A--eab-c--:0:0:1:00:5:0:0:7:6", Kind.DOUBLE, "A gammon wins the match", "gains more"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:1:0:3:10", Kind.DOUBLE, "The score decides", "market 0%"),
        (
            "XGID=-aBbBBC-B---bBaaab-c-bA--A:0:0:1:00:0:0:0:7:6",
            Kind.DOUBLE,
            "has a 4-point board",
            "run a back checker",
        ),
        (
            "XGID=---CdBC----CaD-a-d-d---a--:0:0:1:00:0:2:0:3:6",
            Kind.DOUBLE,
            "Without a double, a gammon gains nothing",
            "Here winning a gammon",
        ),
        ("XGID=-CcBBCCBb--------a-e-b-b--:1:-1:1:54:2:5:0:7:6", "6/1 5/1", "pay now than later", "first checker off"),
        ("XGID=--BbBDD-Ca----a----aabc-d-:1:-1:1:64:0:1:0:5:6", "8/2 5/1", "pay now than later", "play safely"),
        ("XGID=acBBCDBA-a-A-------d-db---:1:1:1:53:4:1:0:5:6", "7/2 5/2", "Within two turns", "pay now"),
        ("XGID=-CAAb-FD-----a---d-cab-aa-:1:1:1:64:6:5:0:7:6", "7/1 6/2", "makes the 3 point", "A higher point"),
        ("XGID=aBa-BCCabA-A---A-b-f-bAA--:0:0:1:64:2:5:0:7:6", "22/18 11/5", "two checkers on the bar", "time to run"),
        ("XGID=-BaBCCC-a-A--------A-ceda-:0:0:1:54:2:1:0:7:0", "10/5 6/2", "more gammons", "Ahead in the race"),
        ("XGID=----bBD-B---cE-b-c-e----B-:0:0:1:32:1:0:0:5:6", "13/10 13/11", "splits the back", "extra shots"),
        ("XGID=--A-bBCCA----Ca--ccc-bB-a-:1:1:1:62:2:1:0:5:6", "13/7 8/6", "opponent on the bar", "would run"),
        ("XGID=--BCbCBCA----a--------dbfA:0:0:1:00:0:0:0:3:6", Kind.DOUBLE, "a crashed home board", "leads the race"),
        (
            "XGID=-bBB-BBBB-----a---adBbcb-A:2:1:1:00:0:0:0:0:6",
            Kind.DOUBLE,
            "running out of other moves",
            "leads the race",
        ),
        ("XGID=aCEBBaa-----b----b-d-b-b--:0:0:1:00:4:6:0:7:6", Kind.DOUBLE, "games are gammons", "add nothing"),
        ("XGID=aBBcDBB-A--Bc------e-c----:0:0:1:32:3:0:0:7:0", "11/8 4/2", "play safely", "out of the game"),
        ("XGID=aEBB-CB--------a---cc-be--:0:0:1:62:2:2:0:3:6", "6/off 5/3", "hit with 13 of 36", "pay now"),
        ("XGID=-EAB-aB-b--aB---bbBbbcA---:0:0:1:43:0:0:0:1:0", "22/18 12/9", "gives up the 12 point", "The risk pays"),
        ("XGID=aBBBDBC-----b------aad-cc-:0:0:1:65:1:2:1:3:6", "6/off 6/1", "bears off more", "most punishing"),
        ("XGID=---a-BBBC----B-----BAaebeA:0:0:1:00:4:4:0:7:6", Kind.DOUBLE, "is on the bar", "no anchor"),
        ("XGID=aEBB-aBC-Aa-a-ac-----bb-c-:1:1:1:43:1:1:0:3:6", "9/2", "to clear from the 7 point", "buries"),
        ("XGID=--a-a-EAB---eD---c-e----BA:0:0:1:44:0:0:0:0:6", "bar/21 8/4 6/2(2)", "best ones to own", "Each home"),
        ("XGID=a-BCBBC--A-------A---eAde-:2:-1:1:22:0:0:0:0:6", "17/15 9/5 6/4", "lengthens the prime", "one more"),
        ("XGID=aBCBBCBa---a-----ccdb--A--:0:0:1:00:4:2:0:7:6", Kind.DOUBLE, "last checker out", "dead spares"),
        ("XGID=aBCBBBC---------------Abf-:1:1:1:00:0:0:0:0:6", Kind.DOUBLE, "borne off more", "yet to get 2"),
        ("XGID=-BDBB-C--AA--------bbbbbe-:1:1:1:31:0:0:0:0:6", "10/7 9/8", "a die of its own", "partly wasted"),
        (
            "XGID=aC-CBBC--A-----Ab---e-bcb-:0:0:1:33:5:3:0:7:0",
            "15/12 9/3 6/3",
            "strips the 6 point",
            "first checker off",
        ),
        (
            "XGID=---AB-EB----ba---c-bd-cACA:0:0:1:21:0:0:0:1:0",
            "bar/23 3/2",
            "starts the 5 point",
            "The open point is still",
        ),
        ("XGID=---DB-A-A-A-------ceBBebB-:0:0:1:62:0:0:0:1:0", "21/15 3/1", "anchor further back", "harder to shut in"),
        (
            "XGID=-B-BBB-AAA---A---c-bdCacb-:0:0:1:63:0:3:0:5:6",
            "9/3 8/5",
            "past the open 6 point",
            "Little else can move",
        ),
        ("XGID=aBCBBCB----a---b--Ab-bcd--:0:0:1:62:0:5:0:7:0", "18/10", "the next roll can hit", "builders"),
        (
            "XGID=-CA-B-D-----cB---e-e-B-Ab-:0:0:1:32:1:4:1:5:6",
            "23/21 6/3",
            "stays back on the 23 point",
            "would leave a blot",
        ),
        (
            "XGID=-CBBBAA--A--A----------dB-:1:1:1:22:4:1:0:5:6",
            "12/8 5/1",
            "a backgammon costs no more",
            "wasting pips",
        ),
        (
            "XGID=-CCF----a-------------bbe-:2:1:1:00:2:1:0:7:6",
            Kind.DOUBLE,
            "from one quarter of the board",
            "on average",
        ),
        ("XGID=---AaaD-C---eE---c-e----B-:0:0:1:00:1:4:0:5:6", Kind.DOUBLE, "nearly equal", "48.5%"),
        ("XGID=aBBCBCC----------------h--:0:0:1:53:1:2:0:5:6", "6/3 5/off", "more checkers off already", "gammon"),
        ("XGID=-----bEBB---bD-B-f-e------:1:-1:1:66:0:3:0:7:6", "15/3(2)", "points to land on", "stops the"),
        ("XGID=-BD-BaDC----------ccac-ca-:1:-1:1:42:0:3:0:7:6", "7/1", "Hitting and moving on", "could get away"),
        (
            "XGID=---a-bE-C-B-dCA--b-e-Aa---:0:0:1:21:1:3:0:5:6",
            "14/13 8/6",
            "half of the opponent's roll",
            "become an anchor",
        ),
        ("XGID=-aBCBCB----A-------B-cacc-:2:-1:1:53:2:1:0:5:6", "11/6 5/2", "more points to hit from", "build a board"),
        ("XGID=--DABBA-B--AcBb-----bbdaa-:1:1:1:42:4:0:0:7:6", "11/7 4/2", "so deep are wasted", "out of the game"),
        ("XGID=-bB---DBC-A-cA---bBdaaa-a-:0:0:1:00:1:5:0:7:6", Kind.DOUBLE, "decides the reply", "decides this"),
        ("XGID=--DB-BEb--A-A-b----dab-bb-:0:0:1:00:1:5:0:7:6", Kind.DOUBLE, "get every blot safe", "taker has yet"),
        ("XGID=aaB-B-BBBa--eC---aacb-A-A-:0:0:1:00:4:0:0:7:6", Kind.DOUBLE, "This is too good", "Against a double"),
        ("XGID=-a----E-Ca--eE---c-e----B-:0:0:1:42:1:0:0:3:6", "8/4 6/4", "on its way to safety", "half of the"),
        ("XGID=-c-a-AC-D---dDa--a-eA-A-A-:1:1:1:52:4:0:0:5:6", "22/20 13/8", "3 point with a hit", "hits on the"),
        (
            "XGID=aCBCBDa-----b----bbcd---A-:0:0:1:00:1:3:0:7:6",
            Kind.TAKE,
            "running out of other moves",
            "for an attack",
        ),
        (
            "XGID=-EaCBC-----a-------A-bbde-:1:1:1:00:2:0:0:7:6",
            Kind.DOUBLE,
            "can redouble early",
            "gammons gain less",
        ),
        ("XGID=-a-BCBBBB--------B--abddc-:0:0:1:44:1:6:0:7:0", "17/9(2)", "Behind a full prime", "could get away"),
        ("XGID=--a-BACBB---bB--A-adbBbc--:0:0:1:00:2:2:0:5:6", Kind.DOUBLE, "A pass leaves the taker", "a redouble"),
        ("XGID=-b---BDBB---cC---cBcaba---:0:0:1:00:3:2:0:7:6", Kind.TAKE, "the higher stake adds", "A pass leaves"),
        ("XGID=--A-C-C-C--caBab-b-bbB-Ab-:1:1:1:32:3:1:0:5:6", "23/21 4/1", "loses fewer gammons", "wasting pips"),
        ("XGID=a-aDABBBC-------bb-c--cAc-:0:0:1:32:6:4:0:7:0", "23/21 7/4", "fewer blots", "on the 21 point"),
        ("XGID=aa-BB-EAB-a-b----bbcbAA-aA:0:0:1:42:1:2:0:3:6", "bar/21 7/5", "7 point", "further back"),
        ("XGID=-A-b-CDaDB---a---bbcb-b-A-:0:0:1:31:4:2:0:7:6", "24/21 6/5", "on its way to safety", "become an anchor"),
        ("XGID=-b-CA-D-B---bC---bbcb-b-B-:0:0:1:21:6:2:0:7:6", "6/4 3/2", "splits the back", "further back"),
        ("XGID=------E-Bb-B-C----bbdc-bC-:1:1:1:61:3:0:0:7:6", "11/5 8/7", "gives up the 11 point", "the 8 point"),
        ("XGID=-CAaDBCB-----aa------dccb-:0:0:1:00:3:1:0:5:6", Kind.DOUBLE, "a lone checker", "running out of"),
        ("XGID=----BBCaD--Ab----bceBb--A-:1:1:1:11:2:1:0:7:6", "11/10 8/7(2) 6/5", "lengthens the prime", "builder"),
        ("XGID=--bB--DBB-A-aD---abdb--ba-:1:-1:1:31:0:6:0:7:6", "13/12 6/3", "makes the 10 point", "to clear"),
        ("XGID=aCBBC------a-------bbbbe--:0:0:1:52:0:0:0:0:0", "4/off 4/2", "gammon is a race", "A higher point"),
        ("XGID=-AEDA-A-------a----A---cc-:0:0:1:51:0:0:0:0:0", "6/1 2/1", "hits on the 14", "exchange of hits"),
        ("XGID=-EFB--b-a----A-----a--cbfA:0:0:1:00:0:0:0:5:6", Kind.DOUBLE, "anchor on its 19 point", "no anchor"),
        ("XGID=-c--A-C-Ca--bD--AcBc-a-bA-:0:0:1:00:5:6:0:7:6", Kind.DOUBLE, "slight underdog", "blots lying"),
        ("XGID=---CbBB-BCB-a---Aa-b--bcd-:0:0:1:32:3:1:0:5:0", "16/13 3/1", "hurts less", "stronger home board"),
        ("XGID=aCBBBCBb----c--A---cb-c-a-:0:0:1:32:2:1:1:3:6", "15/13 5/2", "strips the 5 point", "would leave a blot"),
        ("XGID=-DBbD-CB-a--a---a--bc-da--:1:-1:1:21:0:0:0:0:6", "7/5 7/6", "makes the 5 point", "stops the"),
        ("XGID=-a-B-aC-C---eE---bae-B----:0:0:1:52:1:6:0:7:6", "8/1*", "A loose hit so deep", "time to be bold"),
        (
            "XGID=--BCacB-B---aDa--b-bbbAaA-:0:0:1:51:0:0:0:1:0",
            "24/23* 13/8",
            "brings it back into the game",
            "time to be bold",
        ),
        ("XGID=aBBBCCC-----e------c-b-bb-:1:-1:1:54:1:2:0:5:6", "6/1 4/off", "an odd number", "strips the 4"),
        ("XGID=aCBBBD-------A----Abbdaac-:2:-1:1:64:1:2:0:5:6", "18/14 13/7", "aimed at the open 6 point", "straggler"),
        (
            "XGID=-aCFAEa--------a--accb--c-:0:0:1:43:0:0:0:1:0",
            "4/off 3/off",
            "makes the 1 point with a hit",
            "become an anchor",
        ),
        (
            "XGID=-F--B-B--A-------a--ABAfc-:2:-1:1:21:0:0:0:3:6",
            "22/20 9/8",
            "The race is lost without a hit",
            "The hit adds",
        ),
        (
            "XGID=-ACA-CC-------A-------bCf-:0:0:1:62:2:1:0:7:6",
            "23/21 14/8",
            "The danger is a backgammon",
            "time to be bold",
        ),
        ("XGID=-bDGCa--A--------ab-b-cac-:0:0:1:32:0:0:0:0:6", "8/3", "chiefly for the gammon", "half of the"),
        (
            "XGID=bBCDBC-----Ab------b-bcca-:0:0:1:21:0:0:0:5:6",
            "5/3 2/1",
            "the question is the gammon",
            "the danger is a shot",
        ),
        ("XGID=--B--BBBA-Aab--b-b-ccBbAB-:1:1:1:53:0:0:0:3:6", "8/3 7/4", "An anchor needs only two", "Further up"),
        (
            "XGID=-A--AaCaCbB-cE---c-aa--ba-:1:-1:1:63:3:4:0:5:6",
            "13/10 8/2",
            "3 blots in its home board",
            "Each home point",
        ),
        (
            "XGID=----ABCcBA-a-A----abbbbbE-:0:0:1:66:0:0:0:1:0",
            "24/18*/12 24/18(2)",
            "starts the 3 point",
            "gammons are lost",
        ),
        ("XGID=---A-aDaCA--dD---dBe------:0:0:1:61:5:0:0:7:6", "9/3 8/7*", "both sides want most", "A higher point"),
        ("XGID=-B-BaCBBB--a-----b-bbbBcb-:1:1:1:51:1:0:0:3:6", "8/3 8/7", "hits on the 4 point", "takes the slot"),
        (
            "XGID=-a-BABCbA----B---bcbbba-CA:1:1:1:11:1:0:0:3:6",
            "bar/23 24/23(2)",
            "edge of the opponent's prime",
            "The hit adds",
        ),
        ("XGID=-aBBBBCB-----A-----abc-fbA:2:-1:1:43:1:3:0:7:6", "bar/18", "pick up another blot", "builder"),
        ("XGID=--ABAbCCB----B-aacbdb---A-:0:0:1:22:0:0:0:0:6", "13/11(2) 6/2", "up to the 22 point", "A higher point"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:63:2:2:0:7:6", "24/18 24/21", "A back checker that steps up", "splits"),
        ("XGID=adEBBBB---------a--bdbB-a-:0:0:1:11:4:4:0:5:6", "5/3(2)", "the rearmost costs least", "Each home point"),
        ("XGID=-cB-B-D-C----CaA----d-bcb-:1:-1:1:62:2:0:0:7:6", "15/13 8/2", "buries a checker", "blot in its home"),
        ("XGID=-aaBBDC-b---AC--a----bbcc-:3:-1:1:41:1:0:0:7:6", "6/1*", "two checkers on the bar", "buries"),
        (
            "XGID=-bBBCBBB-------A--Adbbbc--:1:1:1:43:4:0:0:5:6",
            "7/3 7/4",
            "The longer the row",
            "get past the anchor",
        ),
        ("XGID=bBBB-BB---A--B-b--bcAbcaA-:0:0:1:21:2:0:0:5:6", "13/10", "hits on the 23 point", "With two checkers"),
        ("XGID=aBCBBAC--B----a------b-dg-:0:0:1:61:0:2:0:5:6", "9/3 5/4", "stays on the bar", "cleared from the rear"),
        ("XGID=aBa-BCC-CA------bbcdbA----:1:-1:1:21:2:5:0:7:6", "9/7 8/7", "become an anchor", "exchange of hits"),
        ("XGID=------DbBbB-AC--acbeC-----:0:0:1:53:0:0:0:1:0", "20/15 13/10", "makes the 12 point", "build a board"),
        ("XGID=-EABbBC-B-------------bch-:0:0:1:00:0:0:0:0:6", Kind.DOUBLE, "leads the race", "checkers left to bring"),
        ("XGID=---cCCBBB-A--aA------cccbA:0:0:1:00:0:0:0:0:6", Kind.DOUBLE, "5 points in a row", "for an attack"),
        ("XGID=-abdCCC-B----a-A---a-bbbAB:0:0:1:00:0:0:0:0:6", Kind.DOUBLE, "7 back checkers", "has no anchor"),
        ("XGID=b--BB-BbB--BcB-A-b-d---bB-:0:0:1:00:2:1:0:5:6", Kind.TAKE, "can redouble early", "gammons gain more"),
        (
            "XGID=aC-BBBC--A-------B-dc-cca-:1:1:1:00:2:0:0:5:6",
            Kind.DOUBLE,
            "would redouble at once",
            "higher stake adds",
        ),
        ("XGID=-bC---B-C---bE--ab-db-b-B-:1:-1:1:32:1:2:0:3:6", "24/21 8/6", "on the 21 point", "for money"),
        ("XGID=---FC-C-A--------A-bb-bccA:1:-1:1:41:4:4:0:7:6", "bar/21 4/3", "wins more often", "would hit with"),
        ("XGID=-cDBCBB------------bbbbbbB:0:0:1:00:0:0:0:0:6", Kind.DOUBLE, "This is a double", "Market losers"),
        (
            "XGID=---EC-CAA----------cb-bccB:1:-1:1:44:4:4:0:7:6",
            "bar/17 bar/21 7/3",
            "wins more often",
            "slot off the 7",
        ),
        (
            "XGID=a-BBBBB-A-b--Abb-B-dA-aba-:0:0:1:41:0:0:0:1:0",
            "17/16 13/9",
            "lengthens the prime",
            "close the open points",
        ),
        ("XGID=-AaDBBBAA-------------A-bA:0:0:1:61:0:0:0:1:0", "bar/19 7/6", "hits on the 2 point", "half of the"),
        (
            "XGID=-a--aaD-E-a-bC-a-c-e----BA:0:0:1:41:1:2:0:7:6",
            "bar/24 8/4*",
            "both sides want most",
            "become an anchor",
        ),
        ("XGID=-b----E-C---eE---b-db---B-:0:0:1:21:0:0:0:0:6", "13/10", "splits the back", "further back"),
        (
            "XGID=-abC-CEB-aA-c----b-bb--b-A:0:0:1:11:0:0:0:1:0",
            "bar/24 10/9*/8 6/5",
            "makes the 4 point",
            "is on the bar",
        ),
        ("XGID=-a-CBCCB---------b-cBacbc-:1:1:1:32:4:0:0:7:6", "6/4 5/2", "has to get going", "stay well back"),
        (
            "XGID=-a-a--EBC----C---d-e--caB-:0:0:1:66:4:3:0:7:6",
            "24/18(2) 13/7(2)",
            "makes the 12 point",
            "stay well back",
        ),
        ("XGID=-CC-AbBBBB--------a-badbc-:1:-1:1:21:3:5:0:7:6", "9/7 9/8", "clears the 8 point", "get past the anchor"),
        (
            "XGID=-CAcCCBB--------A----adbe-:1:-1:1:53:3:4:0:7:6",
            "16/11 4/1",
            "makes the 2 point",
            "A shot may still come",
        ),
        ("XGID=---BCBB-A-bB-A---b-bB-c-f-:2:-1:1:32:0:2:0:5:6", "11/8 4/2", "makes the 2 point", "build a board"),
        ("XGID=-CB-cCD-C--------a-babbca-:1:-1:1:22:1:3:0:5:6", "8/6(3) 5/3", "bears off more", "odd number"),
        ("XGID=-BC-B-----------------ade-:1:1:1:00:4:0:0:7:6", Kind.DOUBLE, "a double and a pass", "for money"),
        (
            "XGID=aBCBaaB---A-b--A-B-cAbcAb-:1:1:1:22:5:4:0:7:6",
            "10/4*/2",
            "makes the 4 point with a hit",
            "points in a row",
        ),
        ("XGID=a-B--BBD-B-Ac----c-ecAA---:0:0:1:00:1:0:0:5:6", Kind.DOUBLE, "on the bar", "running out of"),
        ("XGID=-b----E-C---dE---c-ea---B-:0:0:1:42:0:0:0:0:6", "24/20*/18", "up to the 20 point", "steps up alone"),
        (
            "XGID=-FAAbCB-aa--a--aab-c--ba--:0:0:1:55:4:1:0:7:0",
            "6/1 5/off(3)",
            "clears the 6 point",
            "another home point",
        ),
        ("XGID=--BBBABaA---bC--a-Bbbbbba-:1:-1:1:54:1:2:0:3:6", "13/4", "makes the 8 point", "build a board"),
        ("XGID=--BC-B-bB-C-bB-----ceA-ba-:1:1:1:11:0:0:0:0:6", "5/4(2) 3/1", "gives up the 5 point", "A higher point"),
        ("XGID=-ECC----------------bcceD-:0:0:1:62:2:1:0:3:0", "24/18 3/1", "The danger is a gammon", "build a board"),
        ("XGID=-Ga-A------------A-aA--eg-:3:1:1:42:3:0:0:7:6", "17/11", "hits on the 2 point", "could get away"),
        (
            "XGID=-----BD-C-A-cB----bcC-bcb-:0:0:1:65:2:2:0:7:6",
            "10/4 8/3",
            "runs from the back",
            "The danger is a gammon",
        ),
        (
            "XGID=-c---CCCC---bA-b-bad---AaA:0:0:1:00:4:2:0:7:6",
            Kind.DOUBLE,
            "for money it would be a pass",
            "close decision",
        ),
        (
            "XGID=aBBBBBB---A-c---Ad-dc-A---:1:1:1:42:3:2:0:7:6",
            "16/10",
            "gets the back checkers moving",
            "opponent is making",
        ),
        ("XGID=-ABaBCB-b---b--B-bccBA--b-:1:1:1:32:1:1:0:3:6", "5/3* 4/1", "gives up the 4 point", "stay in a row"),
        ("XGID=-BDAbBC-B----A-----b-cbbd-:0:0:1:00:1:0:0:3:6", Kind.DOUBLE, "decides the reply", "higher stake adds"),
        ("XGID=-a-CCBBBB----A---------dj-:1:1:1:41:5:4:0:7:6", "13/8", "starts the 2 point", "the other play starts"),
        (
            "XGID=-b-B--C-C-A-dE--acad-----A:1:-1:1:21:4:5:0:7:6",
            "bar/24 8/6",
            "11 point is one more builder for the open 5 and 7 points",
            "brings a builder",
        ),
        (
            "XGID=--aBB-D-C---cD---d-daa-a--:1:-1:1:32:3:3:0:5:6",
            "13/8",
            "is one more builder for the open 5 point",
            "the other play leaves",
        ),
        (
            "XGID=-aCaBCCBB------a--aabbb-d-:1:1:1:33:5:1:0:7:6",
            "7/1*(2)",
            "for money the other play would be right",
            "For money 7/1*",
        ),
        ("XGID=-C-CCBBA---Aa-----a---cdf-:1:-1:1:43:3:4:0:5:6", "7/3 5/2", "leaves fewer pips", "Each checker outside"),
        ("XGID=----b-ECBC--d-a--b-dB--b--:1:-1:1:42:1:1:0:7:6", "9/5 7/5", "chiefly for the gammon", "So far ahead"),
        ("XGID=-a----EbCA--cD-B-c-e--a---:0:0:1:42:3:3:0:7:6", "13/9 6/4", "makes the 4 point", "get past the anchor"),
        ("XGID=-EaBCBB----A-------bc-bcd-:1:1:1:51:1:1:0:3:6", "11/5", "In a race every die", "a shot is hit later"),
        (
            "XGID=-aBaCBC-----bC---abdb-Bb--:1:-1:1:33:0:0:0:0:6",
            "6/3*(3) 4/1*",
            "more builders to cover",
            "starts the 7 point",
        ),
        (
            "XGID=---aaCDFB---a-a--c-d-b-aa-:1:1:1:31:3:1:0:5:6",
            "7/6 5/2",
            "The longer the row",
            "as soon as it can enter",
        ),
        ("XGID=bA-D-BB-AA--aaA--bbbbcA-B-:0:0:1:51:4:1:0:7:6", "9/4 8/7", "hits", "chiefly for the gammon"),
        ("XGID=-A--BBBbC---bDA--baba-bab-:0:0:1:22:0:4:1:5:6", "8/4 5/3(2)", "Better is", "Ahead in the race"),
    ],
)
def test_no_true_sentence_points_away_from_the_reason(xgid, choice, said, unsaid):
    situation = read_xgid(xgid).situation
    verdict, text = explain(situation, kind=choice) if isinstance(choice, Kind) else explain(situation, choice)
    assert said in text and unsaid not in text
    for each in sentences(verdict):
        claim_checks.check(verdict, each)


def test_a_hint_compares_the_best_play_with_the_next():
    verdict, text = explain(Situation(board(USUAL, USUAL), Roll(3, 1), FOR_MONEY))
    assert text.startswith("8/5 6/5 is better than") and "makes the 5 point" in text
    assert verdict.habits == ()


@pytest.mark.parametrize(
    "terms", [Terms(giveaway=True), Terms(draws=True), *(Terms(3, each) for each in VARIANTS.values())]
)
def test_every_game_has_reasons_for_its_worst_opening_play(terms):
    situation = Situation(terms.variant.layout(1, Random(1).randrange), Roll(3, 1), terms)
    worst = load_computer().rank_plays(situation, 0)[-1].play
    verdict = explained(load_computer(), judge_choice(load_computer(), Decision(Kind.PLAY, situation, worst), 0))
    assert bool(sentences(verdict)) == bool(verdict.rival)


def test_each_habit_has_words_of_its_own():
    assert len({words for habit in Habit for words in habit_words(habit)}) == 2 * len(Habit)
