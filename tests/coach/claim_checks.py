"""Checks what an English sentence says, by a route that shares no code with the reasons.

Rolls are played through the rule book and ranked in full, where the reasons take the search's short cuts. Boards are
read from the steps of a play, where the reasons compare positions.
"""

import re
from functools import lru_cache
from math import ceil
from random import Random
from statistics import fmean

import pytest

from game.ai.stakes import match_equity, stakes_of
from game.cli.kernel import load_computer
from game.coach import Kind
from game.coach.reasons.cube import take_point as take_point_of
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
        match, each = next((match, each) for pattern, each in CHECKS.items() if (match := pattern.match(text)))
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
    off, variant = sum(step.end == OFF for step in play.steps), situation.terms.variant
    anchors = range(max(18, BAR + 1 - last(play.result.theirs)), BAR)
    home = len(points(has, range(1, 7))) - len(points(had, range(1, 7)))
    if made := re.fullmatch(r"make the (\d+) point", event):
        return had[int(made[1])] < 2 <= has[int(made[1])]
    return {
        "hit": hit, "pin a checker": hit, "hit two checkers": len(hit) > 1, "pin two checkers": len(hit) > 1,
        "lengthen its block": block(play.result, variant) > max(block(situation.position, variant), 3),
        "get every blot safe": blots(situation.position) and not blots(play.result),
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
    leaves = bool(run)
    line = 19 if last(before.mine) > 18 else 16  # A pip or two from the 18 point is no run.
    run = min(run, sum(before.mine[line:]) - sum(after.mine[line:]))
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
        "adds nothing to the stack on the # point": -max(has, had, 2),
        "leaves no blot on the # point": has != 1,
        "leaves no blot at home": 1 not in after.mine[1:7],
        "is even on top": sum([count for count in after.mine[1:] if count][-2:]) % 2 == 0,
        "keeps a spare checker on the # point": min(had, has) > 2,
        "leaves no lone checker behind on the # point": last(after.mine) < point,
        "gets a checker out from behind the opponent's prime": any(jumps(before, step) for step in play.steps),
        "gets more checkers out from behind the opponent's prime": sum(jumps(before, step) for step in play.steps),
        "keeps the # point slotted": had >= has == 1,
        "leaves just two checkers to clear from the # point": has == 2 and last(after.mine) == point,
        "fills the empty # point": has and not had,
        "leaves no checker behind the # point": last(after.mine) <= point,
        "leaves no gap on the # point": had and has,
        "keeps the pin on the # point": BAR - point in before.their_pinned & after.their_pinned,
        "runs from the back": run, "runs with more back checkers": run,
        "stays back on the # point": last(after.mine) >= point,
        "gets the back checkers moving": sum(step.start - max(step.end, 17) for step in play.steps if step.start > 17),
        "stays at the back": not leaves and last(before.mine) in (BAR, last(after.mine)),
        "splits the back checkers": not points(after.mine, range(18, BAR)) and not run,
        "steps up to the edge of the block, on the # point": (had, has) == (0, 1),
        "buries no checker on the # point": len([at for at in hit if at < 3]) - sum(after.mine[1:3]),
        "keeps checkers for the open # point": sum(after.mine[point:]) if has < 2 else -1,
        "breaks contact and races": not variant.in_contact(after), "keeps contact": variant.in_contact(after),
        "brings a checker off the head": off_the_head, "brings more checkers off the head": off_the_head,
    }[phrase]  # fmt: skip


def measured(phrase, situation, ranked):
    after, chances = ranked.play.result, ranked.chances
    counts = {
        "blocks with more points in a row": block(after, situation.terms.variant),
        "leaves fewer blots within reach": blots(after),
        "spreads its outside checkers over more points to hit from": len([n for n in after.mine[7:BAR] if n]),
        "has more home points": len(points(after.mine, range(1, 7))),
        "bears off more checkers": sum(step.end == OFF for step in ranked.play.steps),
        "leaves fewer checkers outside home": sum(after.mine[7:]),
        "leaves fewer pips to bring every checker home": sum(n * max(at - 6, 0) for at, n in enumerate(after.mine)),
    }
    if aimed := re.fullmatch(
        r"has more builders (?:to attack the blot on|to cover its blot on|aimed at) the (?:open )?(\d) point", phrase
    ):
        there = after.mine[int(aimed[1])], after.theirs[BAR - int(aimed[1])]
        assert there == ("cover" in phrase, "attack" in phrase)
        return len([at for at in range(1, 14) if 0 < at - int(aimed[1]) <= 6 and after.mine[at] in (1, *range(3, 16))])
    return counts[phrase] if phrase in counts else 100 * chance_named(phrase, chances)


def chance_named(phrase, chances):
    side = chances.flipped() if phrase.startswith("loses") else chances
    return side.koks if "backgammons" in phrase else side.mars if "gammons" in phrase else side.win


# What one play is blamed for, the other must spare itself.
SPARED = {
    "gives up the # point": "keeps the # point",
    "gives up the anchor on the # point": "keeps the anchor on the # point",
    "takes the slot off the # point": "keeps the # point slotted",
    "leaves a blot under fire on the # point": "leaves no blot on the # point",
    "leaves a blot in its home board": "leaves no blot at home",
    "leaves an odd number of checkers on its two highest points": "is even on top",
    "piles another checker on the # point": "adds nothing to the stack on the # point",
    "strips the # point of its spares": "keeps a spare checker on the # point",
    "leaves a lone checker behind on the # point": "leaves no lone checker behind on the # point",
    "lets go of the pin on the # point": "keeps the pin on the # point",
    "opens a gap on the # point": "leaves no gap on the # point",
    "buries a checker on the # point": "buries no checker on the # point",
    "puts a checker past the open # point": "keeps checkers for the open # point",
    "puts more checkers past the open # point": "keeps checkers for the open # point",
}


def check_phrases(situation, text, ours, theirs):
    under_fire = "leaves a blot under fire on the {} point".format
    if several := re.search(r"leaves blots under fire on the (.*) points", text or ""):
        text = text.replace(several[0], ", ".join(map(under_fire, re.findall(r"\d+", several[1]))))
    for phrase in re.split(r", but it | but |, (?!on the)| and (?!races|hit with)", text) if text else ():
        if compared := re.fullmatch(r"(.*) \(([\d.]+)%? against ([\d.]+)%?\)", phrase):
            figures = [measured(compared[1], situation, each) for each in (ours, theirs)]
            assert [float(compared[2]), float(compared[3])] == pytest.approx(figures, abs=0.51), phrase
            assert (figures[0] > figures[1]) == ("more" in phrase), phrase
        elif phrase == "wins about as often":
            assert abs(ours.chances.win - theirs.chances.win) < 0.02
        else:
            named = re.search(r"the (?:empty |open )?(\d+) point", phrase)
            point, key = (int(named[1]), phrase.replace(named[1], "#")) if named else (0, phrase)
            done = [int(does(SPARED.get(key, key), point, situation, each.play)) for each in (ours, theirs)]
            assert done[0] < done[1] if key in SPARED else done[0] > done[1], phrase
            if phrase == under_fire(point):
                faces = situation.after(ours.play.result)
                assert sum(roll.ways for roll in ROLLS if point in lands_on(faces, roll, hitting=True)) > OVERLOOKED


@checks(r"The better play (.*?)(?:, while the other play (.*?))?(?:, and that counts for more)?\.(?!\d)")
def the_two_plays(verdict, phrases, instead):
    best, other = both(verdict)
    check_phrases(verdict.decision.situation, phrases, best, other)
    check_phrases(verdict.decision.situation, instead, other, best)


@checks(r"The other play (?!leaves a blot on)(.*?)(?:; the better play (.*?) instead, which costs less)?\.")
def the_other_plays_faults(verdict, faults, price):
    the_two_plays(verdict, price, faults)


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


@checks(r"After the better play # of 36 rolls would leave the opponent on the bar\.")
def dances(verdict, count):
    replies(verdict, "be left on the bar", 0, count)


@checks(
    r"The other play leaves a blot on the # point\. The opponent would (.*?) there with # of 36 rolls, and that leaves "
    r"only #% to win\.(?: # rolls would .*? after the better play, but (further back|that hurts less).*? leaves #%\.)?"
)
def costly_blot(verdict, point, event, shots, wins, best_shots, why, best_wins):
    to_best, to_other = faced(verdict)
    assert to_other.position.theirs[int(point)] == 1 != to_best.position.theirs[int(point)]
    hitting = [roll for roll in ROLLS if point in lands_on(to_other, roll, hitting=True)]
    surely = [roll for roll in hitting if BAR - point in hits(to_other, rolled(to_other)[roll][0].play)]
    assert sum(roll.ways for roll in surely) - OVERLOOKED <= shots <= sum(roll.ways for roll in hitting) + OVERLOOKED
    left = [1 - rolled(to_other)[roll][0].chances.win for roll in surely or hitting for _way in range(roll.ways)]
    assert wins == percent(fmean(left), 4)
    if best_shots:
        check_count(best_shots, event, to_best)
    assert not why or wins < best_wins == percent(1 - wins_after(event, to_best)[0], 4)
    if why == "further back":
        assert min(at for ranked in rolled(to_best).values() for at in hits(to_best, ranked[0].play)) < BAR - point


def chance_to_hit(situation):
    """For the side that rolls second, outside its home."""

    def shots(after):
        if after.position.theirs[OFF] == 15:
            return 0
        landed = (
            (roll, [at for each in ranked for at in hits(after, each.play)]) for roll, ranked in rolled(after).items()
        )
        return sum(roll.ways for roll, points_hit in landed if max(points_hit, default=0) > 6)

    return (
        sum(roll.ways * shots(situation.after(each[0].play.result)) for roll, each in rolled(situation).items()) / 1296
    )


@checks(
    r"(?:A checker on the # point is well placed for a shot\. )?Once the opponent has replied, the next roll can hit "
    r"#% of the time after the better play, and #% after the other play\."
)
def shot_to_come(verdict, guard, *said):
    assert not guard or [bool(each.play.result.mine[int(guard)]) for each in both(verdict)] == [True, False]
    assert list(said) == [percent(chance_to_hit(each), 8) for each in faced(verdict)]


@checks(r"After the better play the checker on the # point is one more builder for the open # (?:and # )?points?\.")
def builder(verdict, point, *aims):
    best, other = (each.play.result for each in both(verdict))
    assert 2 != best.mine[int(point)] > other.mine[int(point)]
    for aim in map(int, filter(None, aims)):
        assert 0 < point - aim <= 6 and max(best.mine[aim], best.theirs[BAR - aim]) < 2
        after_best = rolled(faced(verdict)[0].flipped()).values()
        assert any(each.play.result.mine[aim] > 1 for ranked in after_best for each in ranked[:3])


@checks(r"A win ends the match at the present stake already\. So .*?\.")
def win_ends_match(verdict):
    situation = verdict.decision.situation
    assert situation.my_score + situation.cube.value >= situation.terms.length > 0


@checks(r"Here nobody can double.*?\.")
def no_cube(verdict):
    """For money without a cube, the better play must fare better than with one."""
    money, best = for_money(verdict.decision.situation), verdict.best.result
    losses = []
    for situation in (money, money._replace(terms=money.terms._replace(cube=False))):
        ranked = load_computer().rank_plays(situation, also=best, at_least=3)
        equities = {each.play.result: each.equity for each in ranked}
        losses.append(max(equity for result, equity in equities.items() if result != best) - equities[best])
    assert not verdict.decision.situation.cube_in_play and losses[1] < losses[0]


@checks(r"Now is the time to be bold, while the opponent (.*?)\.")
def moment(verdict, phrases):
    to_best, to_other = faced(verdict)
    assert set(re.split(", | and ", phrases)) <= facts_of(to_best, True)
    assert shots_at(to_best) + OVERLOOKED > shots_at(to_other)


def shots_at(situation):
    return sum(roll.ways for roll, ranked in rolled(situation).items() if hits(situation, ranked[0].play))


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
    assert situation.terms.variant.in_contact(best.play.result) and last(situation.position.mine) <= 21
    assert best.chances.win > other.chances.win
    shots = list(map(shots_at, faced(verdict)))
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


@checks(r"Ahead in the race, the job is to get past the anchor.*?\.")
def coming_home(verdict):
    before = verdict.decision.situation.position
    after = verdict.best.result
    assert after.my_pips < before.their_pips + keith(before.theirs) and last(before.mine) < 19
    assert points(after.theirs, range(18, BAR))


@checks(r"With little contact left this is mostly a race.*?\.")
def mostly_a_race(verdict):
    situation, after = verdict.decision.situation, verdict.best.result
    best, other = (measured("leaves fewer pips to bring every checker home", situation, each) for each in both(verdict))
    assert best < other and last(after.mine) < 19 and last(after.theirs) < 18


@checks(r"((?:Ahead|Behind) in the race(?=, the plan)|The opponent is on the bar|The danger is a gammon).*?\.")
def plan(verdict, ground):
    situation, (best, other) = verdict.decision.situation, both(verdict)
    after = best.play.result
    runs = [does("runs from the back", 0, situation, each.play) for each in (best, other)]
    to_home = [measured("leaves fewer pips to bring every checker home", situation, each) for each in (best, other)]
    is_away = last(after.mine) < last(other.play.result.mine) > 13
    is_race = not situation.terms.variant.in_contact(after)
    assert {
        "Ahead in the race": after.my_pips < after.their_pips and (runs[0] > runs[1] or is_race or is_away),
        "Behind in the race": is_behind(after) and best.chances.win > other.chances.win,
        "The opponent is on the bar": after.theirs[BAR] and runs[0] > runs[1],
        "The danger is a gammon": to_home[0] < to_home[1] and best.chances.lose_mars < other.chances.lose_mars,
    }[ground]


def is_behind(position):
    return position.my_pips + keith(position.mine) > position.their_pips + keith(position.theirs)


HELD = {"A higher point": range(2, 13), "A point just outside": range(7, 13), "A point out there": range(13, 18)}
AMONG = HELD | {
    "The 5 and 4 points": (4, 5),
    "A checker so deep": (1, 2),
    "In a race the pips": (1, 2),
    "That checker was on its way": range(7, 12),
    "The open point is still": range(3, 8),
}
PURPOSES = {
    "An anchor cannot": ("anchors on the # point", "keeps the anchor on the # point"),
    "Behind in the race, the anchor": ("anchors on the # point", "keeps the anchor on the # point"),
    "Behind in the race there": ("stays at the back", "stays back on the # point"),
    "A hit takes away": ("hits on the # point",),
    "Hitting and moving on": ("hits on the # point",),
    "Behind a full prime": ("hits on the # point",),
    "A full prime is rolled": ("starts the # point",),
    "That checker was on its way": ("hits on the # point",),
    "With a block built": ("gets the back checkers moving",),
    "No enemy is behind": ("starts the # point",),
    "A builder on a point": ("brings a builder to the # point",),
    "The open point is still": ("keeps checkers for the open # point",),
    "The gammon is a race": ("bears off more checkers",),
    "The opponent has more checkers off": ("bears off more checkers",),
    "In a race the pips": ("buries no checker on the # point",),
    "Each checker outside": ("leaves fewer checkers outside home",),
    "An anchor further up": ("anchors on the # point", "keeps the anchor on the # point"),
    "Left alone, the": ("hits on the # point",),
    "That is the opponent's last": ("hits on the # point",),
    "With two checkers on the bar": ("hits on the # point",),
    "That also takes away": ("hits on the # point",),
    "Each home point": ("has more home points",),
    **dict.fromkeys(HELD, ("makes the # point", "keeps the # point")),
    "A checker that has got out": ("runs from the back", "gets a checker out from behind the opponent's prime"),
    "Further up": ("moves a back checker up to the # point", "leaves no lone checker behind on the # point"),
    "Split, the back": ("splits the back checkers",),
    "A checker so deep": ("buries no checker on the # point",),
    "The 5 and 4 points": ("makes the # point", "starts the # point"),
    "Once it is covered": ("starts the # point", "keeps the # point slotted"),
    "A point that is started": ("starts the # point", "keeps the # point slotted"),
    "The rearmost point": ("clears the # point", "leaves just two checkers to clear from the # point"),
    "In a race every die": ("bears off more checkers",),
    "Nothing comes off": ("leaves fewer pips to bring every checker home", "leaves fewer checkers outside home"),
    "A die that matches": ("fills the empty # point", "leaves no gap on the # point"),
    "The longer the row": ("blocks with more points in a row",),
    "A spare checker can": ("keeps a spare checker on the # point",),
}  # fmt: skip


@checks(rf"({'|'.join(PURPOSES)}).*?\.(?: (?:Now it must first|Being hit there).*?\.)?")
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
        assert plays[0].play.result.theirs[BAR] >= 2 > plays[1].play.result.theirs[BAR]
    elif opening.startswith("That also"):
        assert (hit_by_best - hit_by_other) & set(range(18, 23))
    elif opening.startswith(("Left alone", "That is the", "Behind a full")):
        assert (hit_by_best - hit_by_other) & set(range(1, 8))
        assert (sum(situation.position.theirs[18:]) == 1) == ("Left" not in opening)
    after, (best, other) = verdict.best.result, (each.chances for each in plays)
    assert {
        "Behind in the race, the anchor": after.my_pips > after.their_pips,
        "Behind in the race there": plays[1].play.result.my_pips > plays[1].play.result.their_pips,
        "Hitting and moving on": not all(after.mine[at] for at in hit_by_best),
        "Behind a full prime": block(after, situation.terms.variant) > 5,
        "A full prime is rolled": block(after, situation.terms.variant) > 5,
        "With a block built": block(situation.position, situation.terms.variant) > 3,
        "No enemy is behind": any(after.mine[at] == 1 for at in range(3, BAR + 1 - last(after.theirs))),
        "The gammon is a race": best.mars > other.mars,
        "The opponent has more checkers off": after.theirs[OFF] > after.mine[OFF],
    }.get(opening, True)
    if opening.startswith("Once"):
        row = "".join("x" if count > 1 else "s" if count else " " for count in verdict.best.result.mine[1:13])
        assert any(len(run) > 4 for run in re.findall("(?=(x*sx*))", row))
    if opening == "A higher point":
        ours, theirs = (points(each.play.result.mine, range(1, 13)) for each in plays)
        assert min(theirs - ours) < max(ours - theirs)


def facts_of(situation, is_doubler):
    """Every phrase that is true of one side."""
    me, foe = [situation.position, situation.position.flipped()][:: 1 if is_doubler else -1]
    mine, theirs, variant = me.mine, me.theirs, situation.terms.variant
    board, their_board = (len(points(each, range(1, 7))) for each in (mine, theirs))
    anchors, back, zone = points(mine, range(18, BAR)), sum(mine[19:]), sum(mine[1:12])
    stopped_by = len(points(theirs, range(BAR + 1 - last(mine), min(BAR + 7 - last(mine), BAR))))
    in_the_way = len(points(theirs, range(BAR + 1 - last(mine), 12)))
    to_pass = sum(mine[at] for at in range(7, BAR) if at + last(theirs) > BAR)
    is_open = last(theirs) > 18 and not points(theirs, range(18, BAR))
    facts = {
        f"leads the race by {me.their_pips / me.my_pips - 1:.0%}": True,
        "is far ahead in the race": me.their_pips > 1.35 * me.my_pips,
        "has no clear lead in the race": me.my_pips == pytest.approx(me.their_pips, rel=0.06),
        f"blocks the way with {block(me, variant)} points in a row": True,
        "is about level in the race": me.my_pips == pytest.approx(me.their_pips, rel=0.06),
        f"has {back} back checkers to get past {in_the_way} enemy points": True,
        f"has its last checker to get past {in_the_way} enemy points": back == 1,
        f"has only {to_pass} checkers left to bring past the enemy": not any(mine[BAR - last(theirs) + 1 : 7]),
        "has only one checker left to bring past the enemy": to_pass == 1,
        f"has {sum(mine[1:3])} checkers out of play on its two lowest points": True,
        "has a checker out of play on its 1 point": mine[1] == 1,
        f"has {max(mine[1:7])} checkers stacked on one point": max(mine[1:7]) > 5,
        f"has {sum(mine[7:])} checkers to bring home before it can save the gammon": not mine[OFF],
        f"has {mine[1:7].count(1)} blots in its home board": True,
        "has a blot in its home board": 1 in mine[1:7],
        "has a blot under fire": blots(me) == 1,
        f"has {zone} checkers near home for an attack": is_open and zone > 9,
        f"has only {zone} checkers near home to attack with": is_open and zone < 9,
        f"has borne off more checkers ({mine[OFF]} against {theirs[OFF]})": mine[OFF] > theirs[OFF],
        f"holds {len(anchors)} anchors for a late shot": len(anchors) > 1 and me.my_pips > me.their_pips,
        f"has more home points ({board} against {their_board})": board > their_board,
        f"has a {board}-point board to hold a checker that it hits": board > 2,
        f"has only a {board}-point board": board < 3,
        "has got its back checkers out": last(mine) < 18,
        "is on the bar": mine[BAR] == 1,
        f"is on the bar against a {their_board}-point board": mine[BAR] == 1,
        f"has {mine[BAR]} checkers on the bar": True,
        "has a crashed home board": sum(mine[:4]) > 8,
        "is running out of other moves before its own board breaks": (
            back and max(block(foe, variant), stopped_by) > 2 and sum(mine[at] * (at - 6) for at in range(7, 19)) < 16
        ),
        f"has {blots(me)} blots lying open": True,
        "has no anchor": not anchors,
        "has a lone checker back that can be attacked": sum(mine[18:]) == 1,
        f"has more checkers back ({back} against {sum(theirs[19:])})": back > sum(theirs[19:]),
        "wastes more pips on low points": keith(mine) > keith(theirs),
        "has nothing to hit or attack": not blots(foe) and not theirs[BAR],
        f"has yet to get {back} back checkers out": True,
        "has yet to get its last checker out": back == 1,
        f"has yet to bring {to_pass} checkers home past the enemy": True,
        "has yet to bring a checker home past the enemy": to_pass == 1,
        f"has {max(mine[1] - 2, 0) + max(mine[2] - 2, 0)} dead spares on its lowest points": True,
    }
    for point in anchors:
        facts[f"holds an anchor on its {point} point"] = True
        facts[f"can wait for a shot from the anchor on its {point} point"] = me.my_pips > me.their_pips
        facts[f"has only a deep anchor on its {point} point"] = anchors == {point} and point > 21
    return {phrase for phrase, holds in facts.items() if holds}


def keith(counts):
    spare = (
        2 * (counts[1] - 1) * (counts[1] > 1) + (counts[2] - 1) * (counts[2] > 1) + (counts[3] - 3) * (counts[3] > 3)
    )
    return spare + len([point for point in (4, 5, 6) if not counts[point]])


@checks(
    r"(?:(Against a double|For the take|It is (?:a pass|a take|no double) even though):? t|T)he (doubler|taker) "
    r"((?:leads|is|has(?! more to lose)|blocks|holds|threatens|can |wastes).*?)"
    r"(?:, while the (?:doubler|taker) (.*?))?\."
)
def case(verdict, opening, who, phrases, others):
    situation, (double, take) = verdict.decision.situation, verdict.cube.action
    is_early = take and not double
    told = {None: True, "Against a double": is_early, "It is no double even though": is_early}
    assert told.get(opening, take != ("pass" in str(opening)))
    for text, is_doubler in ((phrases, who == "doubler"), (others, who != "doubler")):
        for phrase in re.split(", | and ", text) if text else ():
            if shots := re.fullmatch(r"threatens to hit with (\d+) of 36 rolls", phrase):
                assert is_doubler
                check_count(int(shots[1]), "hit", situation)
            else:
                assert phrase in facts_of(situation, is_doubler), phrase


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
    fewest_needed = situation.terms.length - max(situation.my_score, situation.their_score)
    is_double_sure = situation.cube_in_play and fewest_needed <= situation.cube.value
    check_price(situation if whose == "winning" else situation.flipped(), how, (1, 2) if is_double_sure else (1,))


@checks(r"Here (winning|losing) a backgammon (?:gains|costs) no more than a gammon\.")
def backgammons(verdict, whose):
    situation = verdict.decision.situation if whose == "winning" else verdict.decision.situation.flipped()
    is_doubled = verdict.cube or situation.terms.length - 1 in (situation.my_score, situation.their_score)
    stake = situation.cube.value * (2 if is_doubled and situation.cube_in_play else 1)
    mine, theirs = (situation.terms.length - score for score in (situation.my_score, situation.their_score))
    gammon, backgammon = (match_chance(situation, mine - times * stake, theirs) for times in (2, 3))
    assert backgammon - gammon < 0.02 or not situation.terms.koks


@checks(r"Without a double, a gammon gains (nothing|less|more) here\.")
def gammons_in_playing_on(verdict, how):
    check_price(verdict.decision.situation, how, (1,))


@checks(r"(?:With the cube turned, the|The) (doubler|taker)'s gammons gain (nothing|less|more) here\.")
def gammons_after_a_take(verdict, whose, how):
    situation = verdict.decision.situation
    check_price(situation if whose == "doubler" else situation.flipped(), how, (2,))


@checks(
    r"(Here the cube would be dead|Here the taker could never|A loss ends the match|The taker, with nothing more"
    r"|A pass is almost free).*?\.(?: Even .*?\.)?"
)
def rules_of_the_score(verdict, claim):
    situation = verdict.decision.situation
    mine, theirs = (situation.terms.length - score for score in (situation.my_score, situation.their_score))
    stake = situation.cube.value
    assert {
        "Here the cube would be dead": theirs <= 2 * stake,
        "Here the taker could never": theirs <= 2 * stake,
        "A loss ends the match": theirs <= stake,
        "A pass is almost free": (theirs, stake) == (1, 1) and ceil(mine / 2) == ceil((mine - 1) / 2),
        "The taker, with nothing more": mine <= 2 * stake < theirs,
    }[claim]


@checks(r"(With the cube turned, a|A) gammon wins the (?:match even without a double|doubler the match)\.")
def gammon_wins_match(verdict, opening):
    situation = verdict.decision.situation
    stake = situation.cube.value * (1 if opening == "A" else 2)
    assert stake < situation.terms.length - situation.my_score <= 2 * stake


def match_chances(situation):
    """The doubler's, after a single game: lost doubled, lost, won, and won doubled."""
    mine, theirs = (situation.terms.length - score for score in (situation.my_score, situation.their_score))
    results = (times * situation.cube.value for times in (-2, -1, 1, 2))
    return [(1 + match_chance(situation, mine - max(won, 0), theirs + min(won, 0))) / 2 for won in results]


@checks(r"A pass leaves the taker #% to win the match; a take leaves it #% after a win, and #% after a loss\.")
def take_point_moved(verdict, *said):
    lost_doubled, _lost, won, won_doubled = match_chances(verdict.decision.situation)
    assert list(said) == [percent(1 - each) for each in (won, lost_doubled, won_doubled)]


@checks(r"At this score the higher stake adds #% to the doubler's match chances if it wins, and costs #% if it loses\.")
def odds(verdict, gain, loss):
    lost_doubled, lost, won, won_doubled = match_chances(verdict.decision.situation)
    assert (gain, loss) == (percent(won_doubled - won), percent(lost - lost_doubled))


@checks(r"The taker (needs the points more|has more to lose by a redouble), .*?\.")
def redoubles(verdict, when):
    def opens(situation):
        taker = situation._replace(cube=situation.cube.taken()).flipped()
        return window(taker, load_computer().judge_cube(taker, 0)).opens

    situation = verdict.decision.situation
    assert (opens(situation) < opens(for_money(situation))) == ("needs" in when)


@checks(r"In the race the doubler, on roll, has # pips to #\.(?: Checkers left: # to #\.)?")
def race(verdict, mine, theirs, my_checkers, their_checkers):
    situation = verdict.decision.situation
    position = situation.position
    assert not situation.terms.variant.in_contact(position)
    assert (mine, theirs) == (position.my_pips, position.their_pips)
    assert (my_checkers, their_checkers) in ((None, None), (15 - position.mine[OFF], 15 - position.theirs[OFF]))


@checks(r"To get everything home takes the doubler # and the taker # moves from one quarter.*?\.")
def crossings(verdict, *said):
    sides = verdict.decision.situation.position[:2]
    assert list(said) == [sum(sum(counts[edge:]) for edge in (7, 13, 19)) for counts in sides]


@checks(r"Stacks on low points and gaps on high ones waste pips: with those counted, it is # to #\.")
def wastage(verdict, mine, theirs):
    position = verdict.decision.situation.position
    assert (mine - position.my_pips, theirs - position.their_pips) == (keith(position.mine), keith(position.theirs))


def rolls_to_bear_off(counts, chance):
    """In one game, taking a checker off with each die that can, and else moving the last one."""
    left, rolls = [point for point in range(1, 7) for _checker in range(counts[point])], 0
    while left:
        rolls += 1
        for die in Roll(chance.randint(1, 6), chance.randint(1, 6)).dice:
            if left:
                left.remove(moved := die if die in left else max(left))
                left += [moved - die] if moved > die else []
    return rolls


@checks(
    r"Rolls count for more than pips: .*? the doubler needs # on average and the taker #\. The doubler goes first.*?\."
)
def rolls_left(verdict, *rolls):
    position, chance = verdict.decision.situation.position, Random(1)
    played = [fmean(rolls_to_bear_off(each, chance) for _game in range(1000)) for each in position[:2]]
    assert list(rolls) == pytest.approx(played, abs=0.1, rel=0.05)


@checks(r"The doubler wins #%, and needs about #% to double here\.")
def double_point(verdict, wins, needs):
    """The take point comes by another route, and bounds it."""
    cube = verdict.cube
    assert wins == percent(cube.chances.win)
    assert wins >= needs if cube.action.double else wins <= needs
    taking = take_point_of(verdict.decision.situation, cube)
    assert not taking or needs <= 100 * (1 - taking.needs) + 1.5 + abs(wins - needs) / 3


@checks(
    r"The taker wins #%, and needs about #% to take\.( A take and a pass are nearly equal\.)?(?: Gammons, lost in #% "
    r"of games, raise what it needs from #% to #%\.| That allows for the gammons, which it loses in #% of games\.)?"
)
def take_point(verdict, wins, needs, is_close, gammons, without, with_them, many_gammons):
    """The editor's window comes from Janowski's curve, and the reason from a straight line."""
    cube = verdict.cube
    assert wins == percent(cube.chances.lose)
    assert wins >= needs if cube.action.take else wins <= needs
    assert needs == percent(window(verdict.decision.situation, cube).take_point, 1.5 + abs(wins - needs) / 3)
    assert bool(is_close) == (abs(cube.take - 1) < 0.02)
    assert gammons is None or without < with_them == pytest.approx(needs, abs=0.51)
    assert (gammons or many_gammons) in (None, percent(cube.chances.mars))


@checks(r"Playing well, the doubler would (.*?) with # of 36 rolls, and then wins #%, against #% after the rest\.")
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


def money_margin(verdict, kind=None):
    """By how much the action that is right here is right for money: the one to decide on, or that of `kind`."""
    money, action = load_computer().judge_cube(for_money(verdict.decision.situation)), verdict.cube.action
    if (kind or verdict.decision.kind) == Kind.TAKE:
        return money, 1 - money.take if action.take else money.take - 1
    return money, money.doubled - money.no_double if action.double else money.no_double - money.doubled


@checks(r"The score decides (this|the reply): for money it would be (.*?)(?:, with #% needed to take)?\.")
def cube_for_money(verdict, what, action, needs):
    money, margin = money_margin(verdict, Kind.TAKE if what == "the reply" else None)
    double, take = money.action
    said = {"a pass": not take, "a take": take, "a double": double, "no double": take and not double}
    assert (said | {"too good to double": money.is_too_good, "a close decision": abs(margin) < 0.03})[action]
    assert needs in (None, percent(window(for_money(verdict.decision.situation), money).take_point, 6))


def grounds(verdict):
    """For each sentence that tells of the kind of game, by its opening, whether the two boards bear it out."""
    situation, plays = verdict.decision.situation, both(verdict)
    before, variant = situation.position, situation.terms.variant
    (best, other), (chances, rivals) = (each.play.result for each in plays), (each.chances for each in plays)
    mine, yours, theirs = best.mine, other.mine, best.theirs
    hit, also_hit = (set(hits(situation, each.play)) for each in plays)
    home, their_home = (points(each, range(1, 7)) for each in (mine, yours))
    anchors, other_anchors = (points(each, range(18, BAR)) for each in (mine, yours))
    to_home = [measured("leaves fewer pips to bring every checker home", situation, each) for each in plays]
    hurries, wins, gammons = to_home[0] < to_home[1], chances.win > rivals.win, chances.mars > rivals.mars
    is_out_further = sum((mine[at] - yours[at]) * (at - 17) for at in range(18, BAR + 1)) < 0
    top_open = max(set(range(1, 7)) - home, default=0)
    aims = [sum(each[top_open + die] not in (0, 2) for die in range(1, 7)) for each in (mine, yours)]
    landed = [at for at in range(1, BAR) if yours[at] > max(mine[at], before.mine[at])]
    spent = [at for at in range(1, BAR) if yours[at] < min(mine[at], before.mine[at])]
    outer, other_outer = (points(each, range(2, 13)) for each in (mine, yours))
    row = "".join("x" if count > 1 else "s" if count else " " for count in other.theirs[1:13])
    return {
        "Behind in the race, the main way": is_behind(best) and wins and len(home) >= len(their_home),
        "Behind in the race, a second": best.my_pips > best.their_pips and len(anchors) > len(other_anchors) > 0,
        "The race is lost without": hit and other.my_pips > other.their_pips and rivals.win < 0.2,
        "The race is close": hurries and 0.7 < best.my_pips / best.their_pips < 1.4 and sum(yours[7:]) < 4,
        "Ahead in the race, the job is to get the last": best.my_pips < best.their_pips and last(mine) < last(yours),
        "Well ahead in the race": not variant.in_contact(best) and variant.in_contact(other) and chances.win > 0.8,
        "The game hangs on": last(theirs) > 13 and not points(theirs, range(18, BAR)) and wins,
        "Little else can move": is_out_further and sum(before.mine[at] * (at - 6) for at in range(7, 19)) < 30,
        "An anchor needs only two": is_out_further and anchors and sum(before.mine[18:]) > 2,
        "With the opponent on the bar, the job": theirs[BAR] and aims[0] > aims[1],
        "With the opponent held": last(mine) >= last(yours) and gammons and 1 in theirs[BAR - last(mine) : 13],
        "The danger is a backgammon": is_out_further and chances.lose_koks < rivals.lose_koks,
        "The hit is chiefly for the gammon": gammons and theirs[BAR] > other.theirs[BAR],
        "So far ahead, the question is the gammon.": gammons and hurries and chances.win > 0.8,
        "A shot may still come": len(home) > len(their_home) and variant.in_contact(best),
        "The longer the opponent stays": len(home) > len(their_home) and theirs[BAR],
        "Points in a row can be": block(best, variant) > block(other, variant),
        "When a point has to go": home - their_home and max(their_home - home, default=0) > max(home, default=0),
        "The point nearer home": min(outer - other_outer, default=BAR) < max(other_outer - outer, default=0),
        "Of the two hits": (hit - also_hit) & {4, 5, 7, 20, 21} and theirs[BAR] <= other.theirs[BAR],
        "Both plays hit there": any(mine[at] > yours[at] == 1 for at in hit & also_hit),
        "That blot stood at the edge": max(hit - also_hit, default=0) > 17
        and re.search("x{4}s|x{3}sx|x{2}sx{2}|xsx{3}|sx{4}", row),
        "A loose hit so deep": any(at < 4 and yours[at] == 1 for at in also_hit - hit),
        "The blot deep in the opponent's": max(also_hit - hit, default=0) > 22,
        "An attack needs spare": (1 in theirs[18:BAR] or theirs[BAR]) and mine[1:14] != yours[1:14],
        "A lone checker is a poorer": last(mine) > max(22, last(yours)) and sum(mine[19:]) == 1,
        "A back checker that steps up": any(17 < at < 23 and yours[at] == 1 for at in landed),
        "Hits are about to be": 1 not in mine[1:7] and 1 in yours[1:7] and blots(best),
        "Each loose checker": blots(other) > blots(best) and chances.lose_mars < rivals.lose_mars,
        "Spares on the higher points": last(theirs) > 17 and (spent or landed),
        "A point that is made already": any(yours[at] > 2 for at in landed),
        "With an odd number there": sum([count for count in yours[1:] if count][-2:]) % 2 and last(yours) < 8,
        "Holding back buys no": mine[OFF] > yours[OFF] and wins and blots(best) <= blots(other),
    }


@checks(r"(.*?\.)(?: (?:Every pip|That takes|That is a race|Once out|A gap gives|The hitter).*?\.)?")
def kind_of_game(verdict, text):
    """It comes last, and takes any sentence that no other check has."""
    holds = [does for opening, does in grounds(verdict).items() if text.startswith(opening)] if verdict.rival else []
    assert holds, f"nothing checks: {text}"
    assert all(holds)
