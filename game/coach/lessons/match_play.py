"""Where the score of a match changes the answer. Each task's `needs` is the score that its text tells."""
# ruff: noqa: E501 - A sentence stays on one line, to be read and searched for.

from game.coach.lessons.tasks import Aim, Answer, Exercise, Lesson, Question, board, holds
from game.i18n import _
from game.rules import BAR, Roll, Terms
from game.rules.variants import USUAL

MATCH = Terms(7, cube=True, koks=True)
BOTH_HIT = Aim(lambda result: result.theirs[BAR] == 2, _("Gammons come from checkers on the bar. Hit two of them."))
A_LITTLE_BEHIND = board({24: 1, 21: 1, 13: 4, 11: 1, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2})

GAMMON_GO = Lesson("gammon-go", _("Going for the gammon"), (
    Exercise(
        _("You need 2 points and your opponent 1, and nobody may double. A gammon wins you the match, and losing one costs nothing extra."),
        board({20: 1, 13: 2, 10: 2, 6: 3, 5: 3, 3: 2, 1: 2}, {23: 1, 21: 1, 13: 3, 7: 2, 6: 3, 4: 2, 3: 3}), Roll(6, 4),
        _("Running would win a few more games, but this wins over twice as many gammons."),
        (BOTH_HIT,), needs=(2, 1),
    ),
    Exercise(
        _("The score is the same. You could run with your last checker, or attack."),
        board({18: 1, 13: 3, 8: 3, 7: 2, 6: 2, 5: 2, 4: 2}, {24: 1, 23: 1, 22: 1, 13: 2, 11: 1, 9: 1, 8: 3, 6: 4, 4: 1}), Roll(5, 2),
        _("At this score, one more gammon is worth as much as one more win."),
        (BOTH_HIT, Aim(lambda result: result.mine[1] == 1 and holds(8, 7, 6, 5, 4)(result), _("Hit two of the blots in your home with the spare checker on 8, and keep your prime."))), needs=(2, 1),
    ),
))  # fmt: skip

GAMMON_SAVE = Lesson("gammon-save", _("Saving the gammon"), (
    Exercise(
        _("Now you need 1 point and your opponent 2, and nobody may double. Your gammons gain nothing, and losing one loses the match."),
        board({BAR: 1, 24: 1, 22: 1, 13: 5, 6: 3, 3: 2, 1: 2}, {20: 1, 17: 1, 13: 3, 8: 3, 7: 2, 6: 5}), Roll(5, 4),
        _("The hit would win more games, but a high anchor saves more gammons than that."),
        (Aim(holds(20), _("With blots at the back you can be blitzed. Make an anchor.")),), needs=(1, 2),
    ),
    Exercise(
        _("The score is the same. There is a blot to hit in your home. Is it worth it?"),
        board({BAR: 1, 20: 2, 13: 2, 11: 2, 8: 3, 6: 5}, {22: 1, 21: 1, 13: 3, 8: 4, 6: 3, 4: 3}), Roll(3, 2),
        _("No blots and no exchange of hits: few games like this end in a gammon."),
        (Aim(holds(20, checkers=3), _("A checker sent back, or left back alone, risks a gammon. Bring this one to the anchor.")),), needs=(1, 2),
    ),
))  # fmt: skip

CRAWFORD = Lesson("crawford", _("After the Crawford game"), (
    Question(
        _("When a side first needs just 1 point, one game is played with no cube: the Crawford game. It is over, and you need 4 points to your opponent's 1."),
        board(USUAL, {24: 2, 13: 4, 8: 4, 6: 4, 3: 1}), "double",
        (
            Answer(_("No double"), _("Any loss ends the match anyway. Make your wins count double, before your opponent can pass cheaply.")),
            Answer(_("Double"), _("Yes, at once. A loss ends the match at any stake, so a double risks nothing."), True),
        ),
        MATCH, needs=(4, 1),
    ),
    Question(
        _("Now you need 1 point and your opponent 2. You are doubled, and have started a little worse."),
        A_LITTLE_BEHIND, "take",
        (
            Answer(_("Pass"), _("Yes, this is the free pass. One game decides the match either way, so choose the even one."), True),
            Answer(_("Take"), _("Then this game decides the match. Pass, and a fresh, even game decides it instead.")),
        ),
        MATCH, needs=(1, 2),
    ),
    Question(
        _("The same position, but your opponent needs 3 points."),
        A_LITTLE_BEHIND, "take",
        (
            Answer(_("Pass"), _("Then your opponent needs 2, and one doubled game. A pass is free only when they need an even number.")),
            Answer(_("Take"), _("Yes. Unless it is a gammon, a loss still leaves you one more game."), True),
        ),
        MATCH, needs=(1, 3),
    ),
))  # fmt: skip

LESSONS = (GAMMON_GO, GAMMON_SAVE, CRAWFORD)
