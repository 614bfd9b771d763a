"""The first ideas of good play."""
# ruff: noqa: E501 - A sentence stays on one line, to be read and searched for.

from game.coach.lessons.tasks import (
    Aim,
    Answer,
    Exercise,
    Lesson,
    Question,
    at_most,
    board,
    catches,
    has_no_blot,
    holds,
    none_behind,
)
from game.i18n import _
from game.rules import MONEY, Roll, Terms
from game.rules.variants import USUAL

WITH_CUBE = Terms(MONEY, cube=True, koks=True)

POINTS = Lesson("points", _("Making points"), (
    Exercise(
        _("Two checkers make a point: they cannot be hit, and they stand in your opponent's way. Make a new point in your home."),
        board(USUAL, USUAL), Roll(3, 1),
        _("The 5 point is the best one to make, and 3-1 is the best opening roll."),
        (Aim(holds(5), _("That makes no new point. Look for a point that one checker reaches with the 3, and another with the 1.")),),
    ),
    Exercise(
        _("Points side by side block best. Fill the gap between two of yours."),
        board(USUAL, USUAL), Roll(6, 1),
        _("Three in a row, and the checkers behind them can no longer leave with a 6."),
        (Aim(holds(7), _("The gap is point 7, between your 8 and your 6. Bring two checkers there.")),),
    ),
))  # fmt: skip

SAFE_OR_BOLD = Lesson("safe-or-bold", _("Safe or bold"), (
    Exercise(
        _("Your opponent holds five home points, so a hit could shut you out. Play safe: leave no blot."),
        board({13: 2, 10: 1, 8: 2, 6: 4, 5: 2, 4: 2, 3: 2}, {23: 2, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}), Roll(4, 1),
        _("Nothing can be hit. The stronger your opponent's home, the safer you should play."),
        (Aim(has_no_blot, _("That leaves a blot to be hit. Take the one on 10 to a point of yours, and break none.")),),
    ),
    Exercise(
        _("Now your opponent holds only one home point, so a hit costs you little. Their last checker is about to escape. Be bold."),
        board({24: 2, 13: 4, 8: 3, 6: 4, 4: 2}, {20: 1, 13: 6, 8: 3, 6: 5}), Roll(5, 3),
        _("You may be hit back, but you would enter easily. If not, you can make your best point next turn."),
        (
            Aim(catches, _("That lets the checker on 5 run. Hit it, though it leaves a blot.")),
            Aim(at_most(3, on=13), _("The hit is right, but the 5 puts a checker out of play. Bring one down from 13 instead.")),
        ),
    ),
))  # fmt: skip

PRIMES = Lesson("primes", _("Primes"), (
    Exercise(
        _("Points in a row are a prime. No die can jump six of them. You hold five: make the sixth."),
        board({20: 2, 13: 1, 11: 1, 8: 2, 7: 2, 6: 3, 5: 2, 4: 2}, {22: 2, 13: 3, 8: 3, 6: 4, 4: 3}), Roll(4, 2),
        _("A full prime. The checkers behind it cannot leave until you open it."),
        (Aim(holds(9, 8, 7, 6, 5, 4), _("A 6 still gets out. Put two checkers on 9, and keep the other five points.")),),
    ),
    Exercise(
        _("Now you are behind five points, and only a 6 from the very edge gets out. Take your chance."),
        board({22: 1, 13: 3, 8: 3, 6: 4, 5: 2, 4: 2}, {24: 1, 13: 2, 8: 2, 7: 2, 6: 4, 5: 2, 4: 2}), Roll(6, 3),
        _("Out, and safe. Behind a prime, step up to its edge and leave when you can."),
        (
            Aim(at_most(0, on=22), _("Your last checker is still shut in, and the next 6 may never come.")),
            Aim(none_behind(13), _("It is out, but it can still be hit. Take it on to 13.")),
        ),
    ),
))  # fmt: skip

RACE = Lesson("race", _("The race"), (
    Question(
        _("A checker on point 6 has 6 pips to go. Add them up for each side, counting from its own tray. Who has fewer?"),
        board({6: 1, 4: 1, 3: 2}, {5: 3, 4: 1}), "lead",
        (
            Answer(_("You"), _("Yes: 16 pips to 19. In a game, the pips are shown beside each name."), True),
            Answer(_("Your opponent"), _("Count again: you have 6, 4, 3 and 3, and your opponent has 5, 5, 5 and 4.")),
        ),
    ),
    Exercise(
        _("When you lead the race, get past your opponent. When you trail, stay and wait for a hit. This roll puts you well ahead."),
        board({18: 2, 8: 2, 6: 4, 5: 3, 4: 2, 3: 2}, {15: 2, 13: 2, 6: 3, 5: 2, 4: 2, 3: 2, 2: 2}), Roll(5, 5),
        _("Nothing can be hit any more, and you lead by 17 pips."),
        (Aim(none_behind(8), _("You are still in your opponent's way, where only you have something to lose. Run both checkers past.")),),
    ),
))  # fmt: skip

CUBE = Lesson("cube", _("The doubling cube"), (
    Question(
        _("With the cube, you may offer to double the stake before you roll. In a race, a lead of about a tenth is enough. You lead by 70 pips to 78."),
        board({7: 1, 6: 4, 5: 4, 4: 3, 3: 2, 1: 1}, {9: 1, 8: 1, 6: 4, 5: 4, 4: 3, 3: 1, 2: 1}), "double",
        (
            Answer(_("No double"), _("You win about three games in four. If you wait and pull away, your opponent will just pass.")),
            Answer(_("Double"), _("Yes. Your opponent must give up 1 point, or play on for 2 as the underdog."), True),
        ),
        WITH_CUBE,
    ),
    Question(
        _("You are doubled. Pass and lose 1 point, or take and play for 2. Taking pays if you win one game in four. You win here unless both checkers come off at once."),
        board({1: 1}, {5: 1, 2: 1}), "take",
        (
            Answer(_("Pass"), _("Of the 36 rolls, 17 miss. That is far more than one in four.")),
            Answer(_("Take"), _("Yes. Of the 36 rolls, 17 miss, so you win nearly half the time."), True),
        ),
        WITH_CUBE,
    ),
    Question(
        _("You are doubled again, and trail by 88 pips to 70. Take or pass?"),
        board({11: 1, 9: 1, 8: 1, 6: 5, 5: 3, 4: 3, 3: 1}, {7: 1, 6: 4, 5: 4, 4: 3, 3: 2, 1: 1}), "take",
        (
            Answer(_("Pass"), _("Yes. Losing 1 point now is cheaper than nearly always losing 2."), True),
            Answer(_("Take"), _("You would win only about one game in ten. More than an eighth behind is too far.")),
        ),
        WITH_CUBE,
    ),
))  # fmt: skip

LESSONS = (POINTS, SAFE_OR_BOLD, PRIMES, RACE, CUBE)
