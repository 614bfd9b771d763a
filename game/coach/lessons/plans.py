"""The plans of the middle game, each on a position that players know by heart."""
# ruff: noqa: E501 - A sentence stays on one line, to be read and searched for.

from game.coach.lessons.strategy import WITH_CUBE
from game.coach.lessons.tasks import (
    Aim,
    Answer,
    Exercise,
    Lesson,
    Question,
    at_most,
    board,
    holds,
    none_behind,
)
from game.i18n import _
from game.rules import BAR, Roll
from game.rules.variants import USUAL

FIVE_PRIME = {13: 2, 8: 2, 7: 2, 6: 3, 5: 3, 4: 2}

BLITZ = Lesson("blitz", _("The blitz"), (
    Exercise(
        _("A blitz attacks lone checkers in your home, to close it before they anchor. Any point will do. Attack both."),
        board(USUAL, {24: 1, 22: 1, 13: 4, 11: 1, 8: 3, 6: 5}), Roll(5, 5),
        _("Two on the bar against three points. Half of your wins will be gammons."),
        (Aim(holds(3, 1), _("Make a point on top of each blot, so that neither can hit back.")),),
    ),
    Exercise(
        _("One checker has entered, and an anchor there would end your attack. Stop it, and bring up more checkers."),
        board({24: 2, 13: 3, 9: 1, 8: 2, 6: 3, 3: 2, 1: 2}, {BAR: 1, 21: 1, 13: 5, 8: 3, 6: 5}), Roll(5, 3),
        _("In a blitz you hit loose and bring covers. Your back checkers can wait."),
        (
            Aim(lambda result: result.theirs[BAR] == 2, _("Now a 4 anchors. Hit on 4, though it leaves a blot.")),
            Aim(holds(10, checkers=1), _("The hit is right. With the 3, bring a fresh checker from 13 to cover it.")),
        ),
    ),
))  # fmt: skip

HOLDING = Lesson("holding", _("The holding game"), (
    Exercise(
        _("You trail in the race, but hold an anchor that your opponent must pass. Wait there for a shot, and take no risk meanwhile."),
        board({20: 2, 13: 2, 8: 3, 6: 4, 5: 2, 4: 2}, {13: 3, 8: 3, 7: 2, 6: 3, 4: 2, 3: 2}), Roll(6, 5),
        _("The anchor keeps you safe from a gammon, and wins about one game in four."),
        (
            Aim(holds(20), _("Running leaves two blots, and you would still trail. Keep the anchor.")),
            Aim(lambda result: result.mine[13] != 1, _("A lone checker on 13 can be hit. Move both from there, or neither.")),
        ),
    ),
    Exercise(
        _("Now you lead, and must get past the anchor. The farthest point is the hardest to clear, so take your chance."),
        board({13: 2, 8: 3, 7: 2, 6: 4, 4: 2, 3: 2}, {20: 2, 13: 2, 8: 2, 6: 3, 5: 2, 4: 2, 3: 2}), Roll(6, 5),
        _("The worst is behind you. Clear your points from the rear."),
        (Aim(none_behind(8), _("Few rolls clear point 13 safely, and this is one of them.")),),
    ),
))  # fmt: skip

PRIME_AGAINST_PRIME = Lesson("prime-against-prime", _("Prime against prime"), (
    Exercise(
        _("Each side has a checker behind five points. Whoever cannot leave must soon break their own prime. Get ready to jump."),
        board({24: 1} | FIVE_PRIME, {24: 1} | FIVE_PRIME), Roll(2, 1),
        _("Now a 6 jumps their prime, and your own is whole."),
        (
            Aim(holds(22, checkers=1), _("Only from the edge of a prime does a 6 get out. Step up to 22.")),
            Aim(holds(4, checkers=3), _("Break no point with the 1, and keep the spare checker on 6: it has the most moves left.")),
        ),
    ),
    Exercise(
        _("Your opponent has reached the edge of your prime, and a 6 would jump it. Knock that checker back."),
        board({24: 1} | FIVE_PRIME, {22: 1} | FIVE_PRIME), Roll(3, 2),
        _("Six in a row. Fight for the edge of your prime before anything else."),
        (Aim(holds(8, 7, 6, 5, 4, 3), _("Your two spare checkers can make point 3 with a hit.")),),
    ),
))  # fmt: skip

BACKGAME = Lesson("backgame", _("The backgame"), (
    Exercise(
        _("Far behind in the race, you can still win with a late hit. Two anchors in your opponent's home make one likely."),
        board({BAR: 1, 24: 2, 22: 1, 13: 3, 8: 2, 6: 3, 5: 2, 4: 1}, {13: 2, 9: 2, 8: 2, 7: 2, 6: 3, 5: 2, 4: 2}), Roll(2, 1),
        _("A backgame. Now keep your own home sound until the shot comes."),
        (Aim(holds(24, 22), _("One anchor is not enough. Bring the entering checker to 22.")),),
    ),
    Exercise(
        _("Against a backgame, the danger is a blot as you come home. Play safe for this turn and for the next."),
        board({9: 2, 8: 2, 7: 2, 6: 3, 5: 3, 4: 3}, {24: 2, 22: 2, 13: 2, 7: 1, 6: 2, 5: 2, 4: 2, 3: 2}), Roll(5, 2),
        _("Clear from the rear, while the points in front are there to land on."),
        (Aim(at_most(0, on=9), _("Point 9 only gets harder to clear. Take both checkers from it now.")),),
    ),
))  # fmt: skip

CONTACT_CUBE = Lesson("contact-cube", _("The cube with contact"), (
    Question(
        _("With contact, weigh position, race and threats: two of the three make a double. You have three home points to one, and lead by 15 pips."),
        board({24: 2, 13: 4, 8: 2, 6: 3, 5: 2, 4: 2}, USUAL), "double",
        (
            Answer(_("No double"), _("You win two games in three, many with a gammon. Wait, and your opponent may just pass.")),
            Answer(_("Double"), _("Yes. It is still a take, but after one more good point it would be a pass."), True),
        ),
        WITH_CUBE,
    ),
    Question(
        _("You are doubled with two checkers on the bar and no anchor. You would still win about three games in ten. Take or pass?"),
        board({BAR: 2, 13: 4, 11: 1, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 1, 6: 3, 3: 2, 1: 2}), "take",
        (
            Answer(_("Pass"), _("Yes. Every two gammons against you need one more win to pay for them."), True),
            Answer(_("Take"), _("Most of your losses would be gammons, at 4 points each. One win in four is then not enough.")),
        ),
        WITH_CUBE,
    ),
    Question(
        _("You have closed your home on two checkers. Your opponent would pass a double at once."),
        board({13: 2, 8: 1, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}, {BAR: 2, 13: 4, 8: 3, 6: 4, 5: 2}), "double",
        (
            Answer(_("No double"), _("Yes, you are too good to double. Play on for the gammon."), True),
            Answer(_("Double"), _("That collects 1 point, when you would nearly always win a gammon for 2.")),
        ),
        WITH_CUBE,
    ),
))  # fmt: skip

LESSONS = (BLITZ, HOLDING, PRIME_AGAINST_PRIME, BACKGAME, CONTACT_CUBE)
