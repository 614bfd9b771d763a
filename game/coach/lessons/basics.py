"""The rules, for someone who has never played."""
# ruff: noqa: E501 - A sentence stays on one line, to be read and searched for.

from game.coach.lessons.tasks import Aim, Answer, Exercise, Lesson, Question, board, catches, has_off, none_behind
from game.i18n import _
from game.rules import BAR, HOME, Roll, Terms
from game.rules.variants import USUAL

NEARLY_HOME = {9: 2, 6: 5, 5: 4, 4: 4}
ALL_HOME = Aim(none_behind(HOME), _("A checker is still outside your home. Spend the dice on bringing it in."))

DIRECTION = Lesson("direction", _("The way home"), (
    Exercise(
        _("Your checkers travel from point 24 down to 1, and points 6 to 1 are your home. Tap your checker on 11, then the dot on 6. Then press Done."),
        board({11: 1, 6: 5, 5: 5, 4: 4}, NEARLY_HOME), Roll(3, 2),
        _("All fifteen are home. Whoever then takes them off the board first wins."),
        (ALL_HOME,),
    ),
    Exercise(
        _("Every game starts like this. Your opponent travels the other way, so the sides must pass each other. Run a checker from 24 to 13."),
        board(USUAL, USUAL), Roll(6, 5),
        _("It went 6 points and then 5, nearly half of its way round."),
        (Aim(lambda result: result.mine[13] == 6, _("That did not reach 13. Move the same checker with both dice.")),),
    ),
))  # fmt: skip

ROLL = Lesson("roll", _("Playing a roll"), (
    Exercise(
        _("Each die moves one checker that many points. Give one die to each of your last two checkers, and bring both home."),
        board({11: 1, 8: 1, 6: 5, 5: 4, 4: 4}, NEARLY_HOME), Roll(5, 2),
        _("The 5 for one and the 2 for the other. You choose the checkers, and the order."),
        (Aim(none_behind(HOME), _("One is still outside. The checker on 11 needs the 5, and the one on 8 the 2.")),),
    ),
    Exercise(
        _("You must play both dice if there is any way to. Here the 6 fits nowhere yet. Find the 1 that makes room for it."),
        board({24: 1, 6: 5, 5: 5, 4: 4}, {13: 4, 7: 3, 6: 5, 5: 3}), Roll(6, 1),
        _("Any other 1 would have left the 6 unplayed, so this was the only legal play."),
    ),
))  # fmt: skip

DOUBLES = Lesson("doubles", _("Doubles"), (
    Exercise(
        _("When both dice show the same number, you play it four times. Bring four checkers home with these 3s."),
        board({9: 4, 6: 3, 5: 4, 4: 4}, NEARLY_HOME), Roll(3, 3),
        _("Four moves in one turn."),
        (ALL_HOME,),
    ),
    Exercise(
        _("One checker may take all four moves. Bring your last one home from 22."),
        board({22: 1, 6: 5, 5: 5, 4: 4}, {6: 5, 5: 5, 4: 5}), Roll(4, 4),
        _("Sixteen points at once. One double can turn a race."),
        (ALL_HOME,),
    ),
))  # fmt: skip

BLOCKED = Lesson("blocked", _("Closed points"), (
    Exercise(
        _("Two or more opposing checkers close a point: you may jump it, but not land on it, even between two dice. Get your checker out from 22."),
        board({22: 1, 6: 5, 5: 5, 4: 4}, {13: 4, 9: 2, 7: 2, 6: 3, 5: 2, 4: 2}), Roll(6, 5),
        _("The 6 was closed, so the 5 had to come first."),
    ),
    Exercise(
        _("A die with nowhere to go is lost. If you can play either die but not both, you must play the higher. Make your move."),
        board({24: 1, 2: 7, 1: 7}, {12: 2, 5: 5, 4: 4, 3: 4}), Roll(6, 5),
        _("Point 13 is closed, so only the 6 was played. With no move at all, your turn passes."),
    ),
))  # fmt: skip

HITTING = Lesson("hitting", _("Hitting and entering"), (
    Exercise(
        _("A lone checker is a blot. Land on it, and it goes to the bar and must start again. Hit the blot on 5."),
        board(USUAL, {24: 1, 20: 1, 13: 5, 8: 3, 6: 5}), Roll(3, 1),
        _("It is on the bar, with the whole way to go again."),
        (Aim(catches, _("The blot is still there. It is a 3 away from point 8, and a 1 from point 6.")),),
    ),
    Exercise(
        _("Now you are on the bar, and must enter before you move anything else. A 1 enters on 24, a 6 on 19. Enter, and play the other die."),
        board({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 3, 8: 2, 6: 4, 5: 2, 4: 2}), Roll(6, 3),
        _("The 6 was closed, so you entered with the 3. If both are closed, you wait a turn."),
    ),
))  # fmt: skip

BEARING_OFF = Lesson("bearing-off", _("Bearing off"), (
    Exercise(
        _("Once all your checkers are home, a die bears one off from the point of its number. Bring the last one home, then move a checker to the tray."),
        board({8: 1, 6: 3, 5: 3, 4: 3, 3: 3, 2: 2}, NEARLY_HOME), Roll(5, 2),
        _("One off, fourteen to go."),
        (Aim(has_off(1), _("Nothing is off yet. Come home with one die. For the other, tap a checker on that point, then the tray.")),),
    ),
    Exercise(
        _("A die higher than your highest checker bears that one off. Take two off."),
        board({4: 2, 3: 2, 2: 2}, {5: 2, 4: 2, 3: 2}), Roll(6, 2),
        _("The 6 took a checker from 4, because none stood higher."),
        (Aim(has_off(11), _("That took only one off. Moving inside your home is legal, but slower.")),),
    ),
))  # fmt: skip

SCORING = Lesson("scoring", _("Scoring"), (
    Exercise(
        _("The first side to bear off every checker wins the game. Finish it."),
        board({5: 1, 2: 1}, {6: 4, 5: 4, 4: 3}), Roll(5, 2),
        _("You win 1 point. A match goes on until one side has the agreed number."),
        (Aim(has_off(15), _("One is left. Each die can take a checker off.")),),
    ),
    Question(
        _("If the loser has borne off nothing, the win is a gammon, also called a mars, and counts double. How many points is this?"),
        board({}, NEARLY_HOME), "points",
        (
            Answer("1", _("Look at your opponent's tray: it is empty.")),
            Answer("2", _("Yes, a gammon. When you are losing, hurry to get one checker off."), True),
            Answer("3", _("A gammon is twice an ordinary win of 1 point.")),
        ),
    ),
    Question(
        _("If that loser also has a checker on the bar or in your home, it is a backgammon. It counts triple where the players agree so, as here. How many points?"),
        board({}, {22: 1, 9: 1, 6: 5, 5: 4, 4: 4}), "points",
        (
            Answer("1", _("Look at your opponent's tray: it is empty.")),
            Answer("2", _("It is more than a gammon: a checker is still in your home, on point 3.")),
            Answer("3", _("Yes, a backgammon. Now you know all that you need to play."), True),
        ),
        Terms(koks=True),
    ),
))  # fmt: skip

LESSONS = (DIRECTION, ROLL, DOUBLES, BLOCKED, HITTING, BEARING_OFF, SCORING)
