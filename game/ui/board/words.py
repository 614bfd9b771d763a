"""What a screen reader says of each part of a scene."""

from game.i18n import _, ngettext
from game.rules import BAR, OFF
from game.ui.board.scene import CubeFace, Die, Scene


def describe_place(scene: Scene, place: int) -> str:
    facts = _contents(scene, place) or [_("empty")]
    if place == scene.selected:
        facts.append(_("selected"))
    elif any(dot.point == place for dot in scene.dots):
        facts.append(_("move here"))
    elif place in scene.movable:
        facts.append(_("can move"))
    return f"{_name(scene, place)}: {', '.join(facts)}"


def describe_table(scene: Scene) -> str:
    """The dice, the cube, and the way round if that is not the usual one."""
    sentences = []
    if scene.my_dice:
        sentences.append(_("Your dice: {dice}.").format(dice=_faces(scene.my_dice)))
    if scene.their_dice:
        sentences.append(_("Opponent's dice: {dice}.").format(dice=_faces(scene.their_dice)))
    if scene.cube:
        sentences.append(_cube(scene.cube).format(value=scene.cube.value))
    sentences = sentences or [_("No dice on the board.")]
    if scene.variant.one_way:
        sentences.append(_("Both sides travel the same way round. Your opponent goes from your 12 to your 13."))
    return " ".join(sentences)


def _name(scene: Scene, place: int) -> str:
    if place in (BAR, OFF):
        return _("Bar") if place == BAR else _("Tray")
    return _("Point {number}").format(number=scene.on_board(scene.numbers or "mine", place))


def _contents(scene: Scene, place: int) -> list[str]:
    opposite = scene.on_board("theirs", place)
    mine, theirs = scene.position.mine[place], scene.position.theirs[opposite]
    facts = []
    if place in scene.position.my_pinned:
        facts.append(_("your checker is pinned"))
    elif mine:
        facts.append(ngettext("{n} checker of yours", "{n} checkers of yours", mine).format(n=mine))
    if opposite in scene.position.their_pinned:
        facts.append(_("an opposing checker is pinned"))
    elif theirs:
        facts.append(ngettext("{n} opposing checker", "{n} opposing checkers", theirs).format(n=theirs))
    return facts


def _faces(dice: tuple[Die, ...]) -> str:
    return ", ".join(_("{die} (used)").format(die=die.value) if die.used else str(die.value) for die in dice)


def _cube(cube: CubeFace) -> str:
    if cube.offered:
        return _("The cube is offered at {value}.")
    if cube.owner is None:
        return _("The cube is in the middle, at {value}.")
    return _("You own the cube, at {value}.") if cube.owner == "mine" else _("Your opponent owns the cube, at {value}.")
