"""Checks what an English sentence says, by a route that shares no code with the reasons.

Rolls are played through the rule book and ranked in full, where the reasons take the search's short cuts. Boards are
read from the steps of a play, where the reasons compare positions.
"""

import re
from functools import lru_cache
from math import ceil

import pytest

from game.ai.stakes import match_equity, stakes_of
from game.cli.kernel import load_computer
from game.coach import Kind
from game.coach.window import window
from game.formats.notation import notation
from game.rules import BAR, MONEY, OFF, ROLLS, Cube, Roll

TIE = 0.03  # Either of two plays this close may be the one that was counted.
OVERLOOKED = 4  # The search weighs only likely replies, and now and then misses the best play of two rolls.
CHECKS = {}


def checks(pattern):
    def register(check):
        CHECKS[re.compile(pattern.replace("#", r"(\d+(?:\.\d+)?)"))] = check
        return check

    return register


def check(verdict, text):
    """Returns the checks that it took. Each sentence must have one."""
    used = []
    while text:
        found = next(((match, each) for pattern, each in CHECKS.items() if (match := pattern.match(text))), None)
        assert found, f"nothing checks: {text}"
        match, each = found
        each(verdict, *(float(part) if re.fullmatch(r"[\d.]+", part or "") else part for part in match.groups()))
        used.append(each)
        text = text[match.end() :].lstrip()
    return used


def percent(chance, margin=0.51):
    return pytest.approx(100 * chance, abs=margin)


def both(verdict):
    return verdict.plays[0], verdict.rival


def faced(verdict):
    return [verdict.decision.situation.after(each.play.result) for each in both(verdict)]


@lru_cache(64)
def rolled(situation):
    return {roll: load_computer().rank_plays(situation._replace(roll=roll), 0) for roll in ROLLS}


def for_money(situation):
    terms = situation.terms._replace(length=MONEY, cube=situation.terms.has_cube)
    return situation._replace(terms=terms, my_score=0, their_score=0, crawford=False)


def points(counts, among):
    return {point for point in among if counts[point] > 1}


def last(counts):
    return max(point for point in range(BAR + 1) if counts[point])


def blots(position):
    """That can still be hit or pinned."""
    free = (point for point in range(1, BAR) if point not in position.my_pinned and not position.theirs[BAR - point])
    return sum(position.mine[point] == 1 and point + last(position.theirs) > BAR for point in free)


def block(position, variant):
    ahead = range(1, min(last(position.theirs), BAR))
    row = "".join("x" if position.mine[variant.opposite(point)] >= variant.holding else " " for point in ahead)
    return max(map(len, row.split(" ")))


def hits(situation, play):
    """A pin that the same turn lets go is none."""
    pins = situation.terms.variant.pins
    return [step.end for step in play.steps if step.hit and (not pins or play.result.mine[step.end])]


def happens(event, situation, roll, play):
    had, has, hit = situation.position.mine, play.result.mine, hits(situation, play)
    off = sum(step.end == OFF for step in play.steps)
    anchors = range(max(18, BAR + 1 - last(play.result.theirs)), BAR)
    home = len(points(has, range(1, 7))) - len(points(had, range(1, 7)))
    if made := re.fullmatch(r"make the (\d+) point", event):
        return had[int(made[1])] < 2 <= has[int(made[1])]
    return {
        "hit": hit, "pin a checker": hit, "hit two checkers": len(hit) > 1, "pin two checkers": len(hit) > 1,
        "hit a checker that is over halfway home": any(point > 12 for point in hit),
        "make a point with a hit": points(has, hit),
        "make a new anchor": points(has, anchors) - points(had, anchors),
        "run a back checker": any(step.start >= 18 > step.end for step in play.steps),
        "make another home point": home > 0,
        "break a home point": home < 0,
        "bear a first checker off": off and not had[OFF],
        "bear the last checker off": last(has) == OFF,
        "be left on the bar": has[BAR],
        "lose a move to a block": len(play.steps) < len(roll.dice) and last(has) != OFF,
        "leave a blot": blots(play.result),
        "fail to bear off with a die": off < len(roll.dice) and last(has) != OFF,
    }[event]  # fmt: skip


def check_count(count, event, situation):
    fewest = most = 0
    for roll, ranked in rolled(situation).items():
        good = [happens(event, situation, roll, each.play) for each in ranked if each.equity > ranked[0].equity - TIE]
        fewest, most = fewest + (roll.ways if all(good) else 0), most + (roll.ways if any(good) else 0)
    assert fewest - OVERLOOKED <= count <= most + OVERLOOKED, f"{fewest} to {most}"


def wins_after(event, situation):
    """The roller's, with the event and without."""
    groups = {True: [], False: []}
    for roll, (best, *_rest) in rolled(situation).items():
        groups[bool(happens(event, situation, roll, best.play))] += [best.chances.win] * roll.ways
    return [sum(wins) / len(wins) for wins in groups.values()]


def jumps(position, step):
    return "xxxx" in "".join("x" if position.theirs[BAR - at] > 1 else " " for at in range(step.end + 1, step.start))


def does(phrase, point, situation, play):
    before, after, variant = situation.position, play.result, situation.terms.variant
    had, has, hit = before.mine[point], after.mine[point], hits(situation, play)
    run = sum(step.start >= 18 > step.end for step in play.steps)
    made, kept = had < variant.holding <= has, min(had, has) >= variant.holding
    off_the_head = sum(step.start == 24 for step in play.steps)
    return {
        "hits on the # point": point in hit, "pins a checker on the # point": point in hit,
        "puts two checkers on the bar": len(hit) > 1, "pins two checkers": len(hit) > 1,
        "makes the # point with a hit": point in hit and made,
        "makes the # point": made, "takes the # point": made, "anchors on the # point": made,
        "keeps the # point": kept, "keeps the anchor on the # point": kept,
        "clears the # point": had > 1 and not has,
        "starts the # point": (had, has) == (0, 1),
        "brings a builder to the # point": (had, has) == (0, 1),
        "moves a back checker up to the # point": (had, has) == (0, 1),
        "adds nothing to the stack on the # point": has <= had >= 5,
        "keeps a spare checker on the # point": min(had, has) > 2,
        "leaves no lone checker behind on the # point": last(after.mine) < point,
        "gets a checker out from behind the opponent's prime": any(jumps(before, step) for step in play.steps),
        "keeps the # point slotted": had == has == 1,
        "leaves just two checkers to clear from the # point": has == 2 and last(after.mine) == point,
        "fills the empty # point": has and not had,
        "leaves no checker behind the # point": last(after.mine) <= point,
        "leaves no gap on the # point": had and has,
        "keeps the pin on the # point": BAR - point in before.their_pinned & after.their_pinned,
        "runs from the back": run, "runs with more back checkers": run,
        "stays at the back": not run and last(before.mine) in (BAR, last(after.mine)),
        "splits the back checkers": not points(after.mine, range(18, BAR)) and not run,
        "steps up to the edge of the block, on the # point": (had, has) == (0, 1),
        "buries no new checker on the 1 or 2 point": not any(step.end <= 2 < step.start for step in play.steps),
        "breaks contact and races": not variant.in_contact(after), "keeps contact": variant.in_contact(after),
        "brings a checker off the head": off_the_head, "brings more checkers off the head": off_the_head,
    }[phrase]  # fmt: skip


def measured(phrase, situation, ranked):
    after, chances = ranked.play.result, ranked.chances
    counts = {
        "blocks with more points in a row": block(after, situation.terms.variant),
        "leaves fewer blots": blots(after),
        "has more home points": len(points(after.mine, range(1, 7))),
        "has fewer checkers out of play past the last enemy": sum(after.mine[: BAR - last(after.theirs)]),
        "bears off more checkers": sum(step.end == OFF for step in ranked.play.steps),
        "keeps more checkers outside to cover and hit with": sum(after.mine[7:]),
        "leaves fewer checkers outside home": sum(after.mine[7:]),
        "leaves fewer pips to bring every checker home": sum(n * max(at - 6, 0) for at, n in enumerate(after.mine)),
    }
    if aimed := re.fullmatch(r"has more builders to (?:attack the|cover its) blot on the (\d) point", phrase):
        assert (after.mine[int(aimed[1])] if "cover" in phrase else after.theirs[BAR - int(aimed[1])]) == 1
        return len([at for at in range(1, 14) if 0 < at - int(aimed[1]) <= 6 and after.mine[at] in (1, *range(3, 16))])
    return counts[phrase] if phrase in counts else 100 * chance_named(phrase, chances)


def chance_named(phrase, chances):
    side = chances.flipped() if phrase.startswith("loses") else chances
    return side.koks if "backgammons" in phrase else side.mars if "gammons" in phrase else side.win


@checks(r"The better play (.*?)(?:, while the other play (.*?))?(?:, and that counts for more)?\.(?!\d)")
def the_two_plays(verdict, phrases, instead):
    situation, (best, other) = verdict.decision.situation, both(verdict)
    for text, ours, theirs in ((phrases, best, other), (instead, other, best)):
        for phrase in re.split(r", but it |, (?!on the)| and (?!races|hit with)", text) if text else ():
            if compared := re.fullmatch(r"(.*) \(([\d.]+)%? against ([\d.]+)%?\)", phrase):
                figures = [measured(compared[1], situation, each) for each in (ours, theirs)]
                assert [float(compared[2]), float(compared[3])] == pytest.approx(figures, abs=0.51), phrase
                assert (figures[0] > figures[1]) == ("more" in phrase), phrase
            elif phrase == "wins about as often":
                assert abs(best.chances.win - other.chances.win) < 0.02
            else:
                named = re.search(r"the (?:empty )?(\d+) point", phrase)
                point, key = (int(named[1]), phrase.replace(named[1], "#")) if named else (0, phrase)
                done = [int(does(key, point, situation, each.play)) for each in (ours, theirs)]
                assert done[0] > done[1], phrase


@checks(r"That pays only because of the cube\.")
def trade_with_the_cube(verdict):
    situation = verdict.decision.situation
    best, other = (stakes_of(situation).played_out(each.chances) for each in both(verdict))
    assert situation.cube_in_play and best < other


@checks(r"(?:The hit|That) adds # to the opponent's pip count, (?:and it must enter|against only #).*?\.")
def setback(verdict, best, other):
    assert [sum(hits(verdict.decision.situation, each.play)) for each in both(verdict)] == [best, other or 0]


@checks(r"The # point stops the opponent's last checker from playing a #\. .*? leaves # blocked instead of #\.")
def blocks(verdict, point, die, best, other):
    variant, stopped = verdict.decision.situation.terms.variant, []
    for situation in faced(verdict):
        start, held = last(situation.position.mine), situation.position.theirs
        ends = {each: variant.opposite(start - each) for each in range(1, 7) if each < start}
        stopped.append({each: end for each, end in ends.items() if held[end] >= variant.holding})
    assert stopped[0][die] == point and die not in stopped[1]
    assert list(map(len, stopped)) == [best, other]


def lands_on(situation, roll, *, hitting):
    """The first mover's points, with any of the opponent's good plays."""
    ranked, across = rolled(situation)[roll], situation.terms.variant.opposite
    steps = [step for each in ranked if each.equity > ranked[0].equity - TIE for step in each.play.steps]
    return {across(step.end) for step in steps if step.end != OFF and (step.hit or not hitting)}


@checks(
    r"Playing well, the opponent would (.*?) with # of 36 rolls after the other play, and with # after the better "
    r"play\.(?: The extra shots are mostly at the checker on the # point\.)?"
)
def replies(verdict, event, other, best, target=None):
    for count, situation in zip((best, other), faced(verdict), strict=True):
        check_count(count, event, situation)
    if target:
        shots = sum(roll.ways for roll in ROLLS if target in lands_on(faced(verdict)[1], roll, hitting=True))
        assert 2 * shots >= other - best


@checks(r"Another # would hit after the better play, but further back.*?\.")
def cheaper_hits(verdict, count):
    situation = faced(verdict)[0]
    hit = [(roll, hits(situation, ranked[0].play)) for roll, ranked in rolled(situation).items()]
    assert count == pytest.approx(sum(roll.ways for roll, at in hit if at and max(at) <= 12), abs=2 * OVERLOOKED)


@checks(r"The doubler itself loses a gammon in #% of games\.")
def doublers_gammons(verdict, gammons):
    assert gammons == percent(verdict.cube.chances.lose_mars)


@checks(r"Next turn, played well .*?, # of 36 rolls would (.*?) after the better play, and # after the other play\.")
def next_rolls(verdict, best, event, other):
    for count, situation in zip((best, other), faced(verdict), strict=True):
        check_count(count, event, situation.flipped())


def blot_chances(situation, turns):
    """The least and the most, as plays that are about as good may differ in that."""

    def after(play):
        if blots(play.result):
            return 1, 1
        is_over = turns == 1 or not situation.terms.variant.in_contact(play.result)
        return (0, 0) if is_over else blot_chances(situation.after(play.result).flipped(), turns - 1)

    fewest = most = 0
    for roll, ranked in rolled(situation).items():
        lows, highs = zip(
            *(after(each.play) for each in ranked[:3] if each.equity > ranked[0].equity - TIE), strict=True
        )
        fewest, most = fewest + roll.ways * min(lows) / 36, most + roll.ways * max(highs) / 36
    return fewest, most


@checks(r"Within two turns,.*? would leave a blot #% of the time after the better play, and #% after the other play\.")
def blot_to_come(verdict, *said):
    for chance, situation in zip(said, faced(verdict), strict=True):
        fewest, most = blot_chances(situation.flipped(), 2)
        assert 100 * fewest - OVERLOOKED <= chance <= 100 * most + OVERLOOKED, f"{fewest:.2f} to {most:.2f}"


@checks(r"(With|Against) the stronger home board .*?\.")
def stronger_board(verdict, whose):
    after = verdict.best.result
    mine, theirs = (len(points(each, range(1, 7))) for each in (after.mine, after.theirs))
    assert (mine > theirs and hits(verdict.decision.situation, verdict.best)) if whose == "With" else theirs > mine


@checks(r"(With an enemy still behind|It is better to pay now).*?\.")
def safety_to_come(verdict, opening):
    situation, (best, other) = verdict.decision.situation, both(verdict)
    assert situation.terms.variant.in_contact(best.play.result) and last(situation.position.mine) <= 19
    assert best.chances.win > other.chances.win
    shots = [sum(r.ways for r in ROLLS if hits(each, rolled(each)[r][0].play)) for each in faced(verdict)]
    assert shots[0] > shots[1] or "pay now" not in opening


@checks(
    r"The risk pays\. The opponent would (.*?) with # of 36 rolls instead of #, but .*? #% even then, and #% o\w+\."
)
def risk(verdict, event, best, other, if_hit, otherwise):
    replies(verdict, event, other, best)
    assert best > other
    assert [if_hit, otherwise] == [percent(1 - wins, 3) for wins in wins_after(event, faced(verdict)[0])]


@checks(
    r"The most punishing reply after the other play is (\d)-(\d): against it, the better play "
    r"(.*?) \(#% against #%\)\.(?: With that roll the opponent would (.*?)(?: on the # point)?, but only after the "
    r"other play\.| That roll would land on the # point, which the better play holds\.| That roll would (leave) the "
    r"opponent on the bar after the better play\.)?"
)
def worst_reply(verdict, high, low, phrase, best, other, event, hit, held, dances):
    if hit or held:
        assert (hit or held) in lands_on(faced(verdict)[1], Roll(int(high), int(low)), hitting=bool(hit))
    assert not held or verdict.best.result.mine[int(held)] >= verdict.decision.situation.terms.variant.holding
    answers = [rolled(situation)[Roll(int(high), int(low))] for situation in faced(verdict)]
    for said, ranked in zip((best, other), answers, strict=True):
        good = [each for each in ranked if each.equity > ranked[0].equity - TIE]
        assert any(said == percent(chance_named(phrase, each.chances.flipped()), 2) for each in good)
    assert answers[1][0].equity - answers[0][0].equity > verdict.loss
    if dances:
        assert [ranked[0].play.result.mine[BAR] > 0 for ranked in answers] == [True, False]
    if event:
        roll, played = Roll(int(high), int(low)), zip(faced(verdict), answers, strict=True)
        assert [bool(happens(event, each, roll, ranked[0].play)) for each, ranked in played] == [False, True]


@checks(r"(Ahead in the race|Behind in the race|The opponent is on the bar|The danger is a gammon).*?\.")
def plan(verdict, ground):
    situation, (best, other) = verdict.decision.situation, both(verdict)
    after = best.play.result
    runs = [does("runs from the back", 0, situation, each.play) for each in (best, other)]
    to_home = [measured("leaves fewer pips to bring every checker home", situation, each) for each in (best, other)]
    is_away = last(after.mine) <= 13 < last(other.play.result.mine)
    is_race = not situation.terms.variant.in_contact(after)
    assert {
        "Ahead in the race": after.my_pips < after.their_pips and (runs[0] > runs[1] or is_race or is_away),
        "Behind in the race": after.my_pips > after.their_pips and best.chances.win > other.chances.win,
        "The opponent is on the bar": after.theirs[BAR] and runs[0] > runs[1],
        "The danger is a gammon": to_home[0] < to_home[1] and best.chances.lose_mars < other.chances.lose_mars,
    }[ground]


@checks(r"(The way to win is|Little else can move|The game is about holding).*?\.")
def further_plan(verdict, ground):
    best, other = (each.play.result for each in both(verdict))
    spare_pips = sum(other.mine[at] * (at - 6) for at in range(7, 19))
    assert {
        "The way to win is": (points(best.mine, range(18, BAR)) or verdict.plays[0].chances.win < 0.2)
        and last(best.mine) + last(best.theirs) > BAR
        and best.my_pips > best.their_pips
        and last(best.theirs) < 14,
        "The game is about holding": best.theirs[OFF] and last(best.theirs) > 13,
        "Little else can move": spare_pips < 16 and best.mine[:17:-1] < other.mine[:17:-1],
    }[ground]


HELD = {"A higher point": range(2, 13), "A point just outside": range(7, 13), "A point out there": range(13, 18)}
AMONG = HELD | {"The 5 and 4 points": (4, 5)}
PURPOSES = {
    "An anchor cannot": ("anchors on the # point", "keeps the anchor on the # point"),
    "An anchor further up": ("anchors on the # point", "keeps the anchor on the # point"),
    "Left alone, that": ("hits on the # point",),
    "That is the opponent's last": ("hits on the # point",),
    "With two checkers on the bar": ("hits on the # point",),
    "That also takes away": ("hits on the # point",),
    "Each home point": ("has more home points",),
    **dict.fromkeys(HELD, ("makes the # point", "keeps the # point")),
    "A checker that has got out": ("runs from the back", "gets a checker out from behind the opponent's prime"),
    "Further up": ("moves a back checker up to the # point", "leaves no lone checker behind on the # point"),
    "Split, the back": ("splits the back checkers",),
    "A checker so deep": ("buries no new checker on the 1 or 2 point",),
    "The 5 and 4 points": ("makes the # point", "starts the # point"),
    "Once it is covered": ("starts the # point", "keeps the # point slotted"),
    "With one checker there": ("starts the # point", "keeps the # point slotted"),
    "The rearmost point": ("clears the # point", "leaves just two checkers to clear from the # point"),
    "In a race every die": ("bears off more checkers",),
    "Nothing comes off": ("leaves fewer pips to bring every checker home", "leaves fewer checkers outside home"),
    "A die that matches": ("fills the empty # point", "leaves no gap on the # point"),
    "The longer the row": ("blocks with more points in a row",),
    "A spare checker can": ("keeps a spare checker on the # point",),
}  # fmt: skip


@checks(rf"({'|'.join(PURPOSES)}).*?\.(?: (?:Deep in the home board|Now it must first).*?\.)?")
def what_a_deed_is_for(verdict, opening):
    """The better play must do such a deed, and the other fall short of it."""
    situation, plays = verdict.decision.situation, both(verdict)

    def is_done(phrase):
        if "more" in phrase or "fewer" in phrase:
            ours, theirs = (measured(phrase, situation, each) for each in plays)
            return ours > theirs if "more" in phrase else ours < theirs
        among = range(18, BAR) if "anchor" in phrase else AMONG.get(opening, range(1, BAR))
        done = ([int(does(phrase, at, situation, each.play)) for each in plays] for at in among)
        return any(ours > theirs for ours, theirs in done)

    assert any(map(is_done, PURPOSES[opening]))
    hit_by_best, hit_by_other = (set(hits(situation, each.play)) for each in plays)
    if opening.startswith("With two"):
        assert plays[0].play.result.theirs[BAR] == 2 > plays[1].play.result.theirs[BAR]
    elif opening.startswith("That also"):
        assert (hit_by_best - hit_by_other) & set(range(18, 23))
    elif PURPOSES[opening] == ("hits on the # point",):
        assert (hit_by_best - hit_by_other) & set(range(1, 8))
        assert (sum(situation.position.theirs[18:]) == 1) == ("last" in opening)
    if opening.startswith("Once"):
        row = "".join("x" if count > 1 else "s" if count else " " for count in verdict.best.result.mine[1:13])
        assert any(len(run) > 4 for run in re.findall("x*sx*", row))
    assert opening != "A higher point" or points(plays[1].play.result.mine, (1, 2, 3)) - points(
        verdict.best.result.mine, (1, 2, 3)
    )


@checks(r"The (doubler|side that is doubled) ((?:leads|is|has(?! yet)|blocks|holds|threatens) .*?)\.")
def assets(verdict, who, phrases):
    situation = verdict.decision.situation
    sides = [situation.position, situation.position.flipped()][:: 1 if who == "doubler" else -1]
    counts = {
        "has more home points": [len(points(each.mine, range(1, 7))) for each in sides],
        "blocks with more points in a row": [block(each, situation.terms.variant) for each in sides],
    }
    facts = {
        f"leads the race by {(sides[0].their_pips - sides[0].my_pips) / sides[0].my_pips:.0%}": True,
        "is far ahead in the race": sides[0].their_pips > 1.35 * sides[0].my_pips,
        f"has {blots(sides[0])} blots lying open": True,
        "has a crashed home board": sum(sides[0].mine[1:4]) > 8,
        "is stuck behind that block with little else to move before its own board breaks": (
            block(sides[1], situation.terms.variant) > 3
            and sum(sides[0].mine[at] * (at - 6) for at in range(7, 19)) < 16
        ),
        "has no anchor": not points(sides[0].mine, (18, *range(20, BAR))),
        "is on the bar": sides[0].mine[BAR] == 1,
        "has more than one checker on the bar": sides[0].mine[BAR] > 1,
    }
    facts |= {f"{phrase} ({ours} against {theirs})": ours > theirs for phrase, (ours, theirs) in counts.items()}
    for phrase, among in (("still far back", slice(19, None)), ("buried deep at home", slice(1, 4))):
        ours, theirs = (sum(each.mine[among]) for each in sides)
        facts[f"has fewer checkers {phrase} ({ours} against {theirs})"] = ours < theirs
    facts |= {f"holds an anchor on its {point} point": True for point in points(sides[0].mine, range(18, 22))}
    anchors = points(sides[0].mine, (18, *range(20, BAR)))
    for point in points(sides[0].mine, range(22, BAR)):
        facts[f"has only a deep anchor on its {point} point"] = anchors == {point}
    facts["holds more than one anchor"] = len(anchors) > 1
    facts["has borne off more checkers ({} against {})".format(*(each.mine[OFF] for each in sides))] = True
    if shots := re.search(r"threatens to hit with (\d+) of 36 rolls", phrases):
        check_count(int(shots[1]), "hit", situation)
        facts[shots[0]] = who == "doubler"
    assert all(facts.get(phrase) for phrase in re.split(", | and ", phrases)), phrases


@checks(
    r"The doubler has yet to (enter from the bar)?(?:, | and )?(get its back checkers out)?(?: and )?"
    r"(?:build .*? holds # of 6 points)?\."
)
def work_left(verdict, enters, gets_out, held):
    mine = verdict.decision.situation.position.mine
    assert verdict.cube.action.take and (last(mine) >= 18 or not gets_out)
    assert bool(enters) == bool(mine[BAR])
    assert held in (None, len(points(mine, range(1, 7))))


@checks(r"The race is close\.")
def close_race(verdict):
    position = verdict.decision.situation.position
    assert position.my_pips == pytest.approx(position.their_pips, rel=0.06)


def money_losses(verdict):
    """Of each play, after a search of its own."""
    made = verdict.rival.play.result
    ranked = load_computer().rank_plays(for_money(verdict.decision.situation), also=made, at_least=3)
    return {each.play.result: ranked[0].equity - each.equity for each in ranked}, ranked


@checks(r"The score decides this: for money the (two plays would be about equal|other play would be right)\.")
def other_play_for_money(verdict, _how):
    assert money_losses(verdict)[0][verdict.rival.play.result] < 0.02 + TIE


@checks(r"For money (.*?) would be best\.")
def third_play_for_money(verdict, play):
    losses, ranked = money_losses(verdict)
    assert next(losses[each.play.result] for each in ranked if notation(each.play.steps) == play) < TIE


def gammon_price(situation, cube):
    """For the side on roll, from the match's chances after each result, as a player would work it out."""
    if situation.terms.length == MONEY:
        return 0.5
    needs = [situation.terms.length - score for score in (situation.my_score, situation.their_score)]
    loss, win, gammon = (
        match_chance(situation, needs[0] - won, needs[1] - lost) for won, lost in ((0, cube), (cube, 0), (2 * cube, 0))
    )
    return (gammon - win) / (win - loss)


def match_chance(situation, mine, theirs):
    was_crawford = situation.terms.length - 1 in (situation.my_score, situation.their_score)
    return match_equity(situation.terms, mine, theirs, was_crawford)


def check_price(situation, how, cubes):
    prices = [gammon_price(situation, situation.cube.value * times) for times in cubes]
    assert any(price < 0.05 if "nothing" in how else (price > 0.5) == (how == "more") for price in prices)


@checks(r"Here (winning|losing) a gammon (?:gains|costs) (nothing extra|nothing|less|more)\.")
def gammons_in_play(verdict, whose, how):
    situation = verdict.decision.situation
    is_double_sure = situation.cube_in_play and situation.terms.length - 1 in (
        situation.my_score,
        situation.their_score,
    )
    check_price(situation if whose == "winning" else situation.flipped(), how, (1, 2) if is_double_sure else (1,))


@checks(r"Without a double, a gammon gains (nothing|less|more) here\.")
def gammons_in_playing_on(verdict, how):
    check_price(verdict.decision.situation, how, (1,))


@checks(r"(?:With the cube turned, the|The) (doubler|taker)'s gammons gain (nothing|less|more) here\.")
def gammons_after_a_take(verdict, whose, how):
    situation = verdict.decision.situation
    check_price(situation if whose == "doubler" else situation.flipped(), how, (2,))


@checks(r"(Here the cube would be dead|A loss ends the match|The taker, with nothing more|A pass is almost free).*?\.")
def rules_of_the_score(verdict, claim):
    situation = verdict.decision.situation
    mine, theirs = (situation.terms.length - score for score in (situation.my_score, situation.their_score))
    stake = situation.cube.value
    assert {
        "Here the cube would be dead": theirs <= 2 * stake,
        "A loss ends the match": theirs <= stake,
        "A pass is almost free": (theirs, stake) == (1, 1) and ceil(mine / 2) == ceil((mine - 1) / 2),
        "The taker, with nothing more": mine <= 2 * stake < theirs,
    }[claim]


@checks(r"(With the cube turned, a|A) gammon wins the (?:match even without a double|doubler the match)\.")
def gammon_wins_match(verdict, opening):
    situation = verdict.decision.situation
    stake = situation.cube.value * (1 if opening == "A" else 2)
    assert stake < situation.terms.length - situation.my_score <= 2 * stake


@checks(r"At this score (?:it needs )?(more|fewer) wins (?:are enough )?to take\.")
def take_point_moved(verdict, how):
    situation = verdict.decision.situation
    here, money = window(situation, verdict.cube), window(for_money(situation), money_margin(verdict)[0])
    assert (here.take_point > money.take_point) == (how == "more")


@checks(r"At this score a higher stake adds more to the doubler's (win|loss) than to its \w+\.")
def odds(verdict, side):
    situation = verdict.decision.situation
    mine, theirs = (situation.terms.length - score for score in (situation.my_score, situation.their_score))
    stake = situation.cube.value
    gain = match_chance(situation, mine - 2 * stake, theirs) - match_chance(situation, mine - stake, theirs)
    loss = match_chance(situation, mine, theirs - stake) - match_chance(situation, mine, theirs - 2 * stake)
    assert (gain > loss) == (side == "win")


@checks(r"In the race the doubler, on roll, has # pips to #\.(?: Checkers left: # to #\.)?")
def race(verdict, mine, theirs, my_checkers, their_checkers):
    situation = verdict.decision.situation
    position = situation.position
    assert not situation.terms.variant.in_contact(position)
    assert (mine, theirs) == (position.my_pips, position.their_pips)
    assert (my_checkers, their_checkers) in ((None, None), (15 - position.mine[OFF], 15 - position.theirs[OFF]))


@checks(r"On such low points rolls count for more than pips: # to #, without doubles or misses\.")
def rolls_left(verdict, *rolls):
    position = verdict.decision.situation.position
    assert [len(range(each[OFF], 15, 2)) for each in (position.mine, position.theirs)] == list(rolls)


@checks(
    r"The side that is doubled wins #%, and needs about #% to take\.(?: It loses a gammon in #% .*? #% would do\.)?"
)
def take_point(verdict, wins, needs, gammons, without):
    """The editor's window comes from Janowski's curve, and the reason from a straight line."""
    cube = verdict.cube
    assert wins == percent(cube.chances.lose)
    assert wins >= needs if cube.action.take else wins <= needs
    assert needs == percent(window(verdict.decision.situation, cube).take_point, 1.5 + abs(wins - needs) / 3)
    assert gammons is None or (gammons == percent(cube.chances.mars) and without < needs)


@checks(
    r"Playing each roll .*? the doubler would (.*?) with # of 36 rolls, and then wins #%, against #% after the rest\."
)
def threat(verdict, event, rolls, then, otherwise):
    check_count(rolls, event, verdict.decision.situation)
    assert [then, otherwise] == [percent(wins, 3) for wins in wins_after(event, verdict.decision.situation)]


def market_lost(situation, roll):
    result = rolled(situation)[roll][0].play.result
    if situation.ending(result):
        return 1
    return (
        sum(reply.ways for reply, ranked in rolled(situation.after(result)).items() if ranked[0].equity < -0.999) / 36
    )


@checks(r"Waiting (?:loses the market #% of the time|risks little: .*? #% of the time).*?\.(?: Otherwise .*?\.)?")
def market(verdict, lost, kept):
    situation = verdict.decision.situation
    share = sum(roll.ways * market_lost(situation, roll) for roll in ROLLS) / 36
    assert (100 - kept if lost is None else lost) == percent(share, 3), share


@checks(r"The double can wait: after one more roll each, it would still be passed #% of the time\.")
def still_a_pass(verdict, passed):
    market(verdict, passed, None)


@checks(r"Market losers include (.*?)\.")
def market_losers(verdict, rolls):
    for high, low in re.findall(r"(\d)-(\d)", rolls):
        assert market_lost(verdict.decision.situation, Roll(int(high), int(low))) > 0.4


def check_playing_on(cube, gammons, losses, equity):
    assert (gammons, losses) == (percent(cube.chances.mars), percent(cube.chances.lose))
    assert equity == round(cube.no_double, 2)


@checks(r"Played to the end, #% of games are gammons and #% are lost\. With the right .*? worth # times.*?\.")
def too_good(verdict, gammons, losses, equity):
    check_playing_on(verdict.cube, gammons, losses, equity)
    assert equity >= 1


@checks(r"A double collects the stake at once\. Playing on is worth only # of it, with #% gammons won and #% .*?\.")
def cash(verdict, equity, gammons, losses):
    check_playing_on(verdict.cube, gammons, losses, equity)
    assert verdict.cube.take >= 1 >= equity


@checks(
    r"A double collects the stake at once\. Playing on still loses #% of games, and a gammon would add nothing.*?\."
)
def cash_without_gammons(verdict, losses):
    situation = verdict.decision.situation
    assert losses == percent(verdict.cube.chances.lose) and verdict.cube.take >= 1
    assert situation.terms.mars_value == 1 or gammon_price(situation, situation.cube.value) < 0.05


@checks(r"A double collects the stake at once\. Playing on still loses #% of games, with hardly a gammon to gain\.")
def cash_with_few_gammons(verdict, losses):
    assert losses == percent(verdict.cube.chances.lose) and verdict.cube.take >= 1
    assert verdict.cube.chances.mars < 0.025


@checks(r"A redouble also gives the cube away\. Owning it is worth # here.*?\.")
def redouble(verdict, equity):
    situation = verdict.decision.situation
    owned, centred = (
        sum(roll.ways * ranked[0].equity for roll, ranked in rolled(each).items()) / 36
        for each in (situation, situation._replace(cube=Cube(situation.cube.value)))
    )
    assert equity == pytest.approx(owned - centred, abs=0.03 + equity / 5), owned - centred


def money_margin(verdict):
    """By how much the action that is right here is right for money."""
    money, action = load_computer().judge_cube(for_money(verdict.decision.situation)), verdict.cube.action
    if verdict.decision.kind == Kind.TAKE:
        return money, 1 - money.take if action.take else money.take - 1
    return money, money.doubled - money.no_double if action.double else money.no_double - money.doubled


@checks(r"The score decides this: for money it would be (.*?)(?:, with #% needed to take)?\.")
def cube_for_money(verdict, action, needs):
    money, margin = money_margin(verdict)
    double, take = money.action
    said = {"a pass": not take, "a take": take, "a double": double, "no double": take and not double}
    assert (said | {"too good to double": money.is_too_good, "a close decision": abs(margin) < 0.03})[action]
    assert needs in (None, percent(window(for_money(verdict.decision.situation), money).take_point, 6))
