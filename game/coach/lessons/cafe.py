"""The games of the cafés, for someone who knows the standard one."""
# ruff: noqa: E501 - A sentence stays on one line, to be read and searched for.

from game.coach.lessons.tasks import Aim, Answer, Exercise, Lesson, Question, at_most, board, catches, holds
from game.i18n import _
from game.rules import VARIANTS, Roll
from game.rules.variants import USUAL

NARDY, FEVGA = VARIANTS["long-nardy"], VARIANTS["fevga"]

LONG_NARDY = Lesson("long-nardy", _("Long nardy"), (
    Exercise(
        _("Both sides travel the same way round, each from its head, on 24. Only one checker a turn may leave the head. Play this roll."),
        board({24: 15}, {24: 15}), Roll(6, 3),
        _("One checker took both dice. Only a first roll of 3-3, 4-4 or 6-6 lets two leave."),
        variant=NARDY,
    ),
    Exercise(
        _("There is no hitting: one checker holds a point. Bring a checker off the head every turn, and build points in a row. Take point 19."),
        board({24: 11, 21: 1, 20: 1, 18: 1, 9: 1}, {24: 11, 19: 1, 18: 1, 13: 1, 11: 1}), Roll(5, 1),
        _("Your opponent has to pass these points on the way home."),
        (Aim(lambda result: result.mine[19] > 0, _("Point 19 is still open. The 5 takes a checker there from the head.")),),
        NARDY,
    ),
    Exercise(
        _("You may not make six points in a row, even in passing, until an opposing checker is beyond them. Try 24 to 19, then find a legal play."),
        board({24: 10, 23: 1, 22: 1, 21: 1, 20: 1, 15: 1}, {24: 11, 20: 1, 19: 1, 18: 1, 16: 1}), Roll(5, 2),
        _("Five in a row is always allowed. Bearing off and the gammon are as in the standard game."),
        variant=NARDY,
    ),
))  # fmt: skip

FEVGA_LESSON = Lesson("fevga", _("Fevga"), (
    Exercise(
        _("Both sides travel the same way, and one checker holds a point. Your first checker must pass the opposing head, on 12, before a second may start. Start one."),
        board({24: 14, 16: 1}, {24: 14, 17: 1}), Roll(5, 3),
        _("From now on, any number of checkers may leave your head."),
        (Aim(at_most(13, on=24), _("Only one checker has started. The 5 gets it past 12, and then the 3 is free.")),),
        FEVGA,
    ),
    Exercise(
        _("A turn may not end with all six points from 24 to 19 held. Move from 24 to 19, and see what the 2 must then do."),
        board({24: 9, 23: 1, 22: 1, 21: 1, 20: 1, 15: 1, 10: 1}, {24: 11, 20: 1, 19: 1, 18: 1, 4: 1}), Roll(5, 2),
        _("One of the six stays open. Nor may you shut in an opponent whose checkers are all on one point."),
        variant=FEVGA,
    ),
))  # fmt: skip

TAVLI = Lesson("tavli", _("Tavli"), (
    Question(
        _("Tavli is three games in turn. First comes Portes: the standard game, with no cube and no triple win. How many points is this?"),
        board({}, {22: 1, 9: 1, 6: 5, 5: 4, 4: 4}), "points",
        (
            Answer("1", _("Look at your opponent's tray: it is empty.")),
            Answer("2", _("Yes. A gammon is the most that a game of tavli pays."), True),
            Answer("3", _("That would be a backgammon, which tavli does not count.")),
        ),
    ),
    Exercise(
        _("Next is Plakoto, where all start on 24. A lone checker is not hit but pinned, until you leave it. Pin the one on 18."),
        board({24: 13, 20: 2}, {24: 12, 19: 2, 7: 1}), Roll(6, 4),
        _("It cannot move, and the point is yours. The third game is Fevga, which has its own lesson."),
        (Aim(catches, _("Nothing is pinned. The lone checker is a 6 away from 24.")),),
        VARIANTS["plakoto"],
    ),
))  # fmt: skip

TAVLA = Lesson("tavla", _("Tavla"), (
    Exercise(
        _("Tavla is the standard game to 5, with no cube. The starter rolls afresh, so may open with a double. This one is called düşeş. Make two new points."),
        board(USUAL, USUAL), Roll(6, 6),
        _("A fine start. In later games, the last winner rolls first."),
        (Aim(holds(18, 7), _("Move in pairs: two checkers from 24, and two from 13.")),),
    ),
    Exercise(
        _("Many ban hit and run: a checker that hits in your home may not go on to safety in that turn. Another may cover it. Hit on 5, and leave no blot there."),
        board({24: 2, 13: 4, 8: 3, 6: 4, 4: 2}, {24: 1, 20: 1, 13: 5, 8: 3, 6: 5}), Roll(3, 1),
        _("Hit and covered. The ban is a switch beside Tavla, under Games."),
        (
            Aim(catches, _("The blot is still there. It is a 3 away from point 8, and a 1 from point 6.")),
            Aim(holds(5), _("Your hitter stands alone, and can be hit back. Bring a second checker to 5.")),
        ),
        VARIANTS["caucasian"],
    ),
))  # fmt: skip

LESSONS = (LONG_NARDY, FEVGA_LESSON, TAVLI, TAVLA)
