"""What a scene looks like as SVG."""

from xml.etree import ElementTree

import pytest

from game.rules import BAR, OFF, STANDARD, VARIANTS, Position, side
from game.ui.board import drawing
from game.ui.board.scene import CubeFace, Die, Dot, Journey, Scene, start_scene

START = start_scene(STANDARD)


def layer(scene, name):
    return ElementTree.fromstring(f"<g>{drawing.layers(scene)[name]}</g>")


def kinds(scene, name):
    return [shape.get("class") for shape in layer(scene, name)]


def text(scene, name):
    return list(layer(scene, name).itertext())


def height(shape):
    return float(shape.get("y").rstrip("%"))


def test_every_checker_of_the_start_is_drawn_in_its_colour():
    markup = drawing.still(START)
    assert markup.count("piece own") == markup.count("piece other") == 15
    assert kinds(START, "point-24") == ["piece own"] * 2
    assert kinds(START._replace(dark=False), "point-24") == ["piece light"] * 2
    assert kinds(START._replace(dark=True), "point-24") == ["piece dark"] * 2


@pytest.mark.parametrize(
    ("place", "name", "count", "drawn", "label"),
    [
        (6, "point-6", 5, 5, []),
        (6, "point-6", 6, 5, ["6"]),
        (BAR, "mine-25", 9, 3, ["9"]),
        (OFF, "mine-0", 7, 7, ["7"]),
    ],
)
def test_a_tall_stack_and_a_tray_show_their_counts(place, name, count, drawn, label):
    scene = Scene(Position(side({13: 15 - count, place: count}), START.position.theirs))
    assert sum(kind.startswith("piece") for kind in kinds(scene, name)) == drawn
    assert text(scene, name) == label


@pytest.mark.parametrize("mine_is_pinned", [True, False])
def test_a_pinned_checker_lies_under_its_pinners_with_a_padlock(mine_is_pinned):
    position = Position(side({24: 14, 4: 1}), side({24: 9, 21: 6}), my_pinned=frozenset({4}))
    scene = Scene(position if mine_is_pinned else position.flipped())
    name = "point-4" if mine_is_pinned else "point-21"
    pinned, *pinners = layer(scene, name)
    assert pinned.find(".//use[@href='#padlock']") is not None
    assert {each.get("class") for each in pinners} == {"piece other" if mine_is_pinned else "piece own"}
    assert text(scene, name) == ["6"]


@pytest.mark.parametrize("value", range(1, 7))
def test_a_die_has_as_many_pips_as_its_value(value):
    assert len(layer(START._replace(my_dice=(Die(value),)), "dice-mine").findall(".//circle")) == value


def test_used_dice_and_the_last_roll_look_different_from_dice_to_play():
    scene = START._replace(my_dice=(Die(3, used=True), Die(1)), their_dice=(Die(6, used=True),), turn="mine")
    assert kinds(scene, "dice-mine") == ["die own used", "die own fresh"]
    assert kinds(scene, "dice-theirs") == ["die other past"]


def test_the_cube_shows_its_value_at_its_owners_end():
    scenes = [START._replace(cube=CubeFace(4, owner)) for owner in ("theirs", None, "mine")]
    top, middle, bottom = (height(layer(scene, "cube")[0]) for scene in scenes)
    assert top < middle < bottom
    assert text(scenes[0], "cube") == ["4"]


def test_numbers_count_from_either_side():
    mine, theirs = (layer(START._replace(numbers=whose), "numbers") for whose in ("mine", "theirs"))
    assert height(mine[0]) == height(theirs[0]) > 50
    assert (next(mine.itertext()), next(theirs.itertext())) == ("1", "24")
    assert text(START, "numbers") == []


def test_a_play_is_marked_where_it_began_and_ended_but_not_on_the_way():
    position = Position(START.position.mine, side({24: 1, 13: 6, 8: 3, 6: 5}))
    layers = drawing.layers(Scene(position, marks=(Journey("theirs", 24, 18), Journey("theirs", 18, 13))))
    assert [name for name, markup in layers.items() if "vacated" in markup] == ["point-1"]
    assert [name for name, markup in layers.items() if "moved" in markup] == ["point-12"]


def test_a_stack_that_is_still_full_shows_that_a_checker_left_it():
    scene = START._replace(marks=(Journey("theirs", 13, 8),))
    assert kinds(scene, "point-12") == ["piece other"] * 5 + ["vacated"]


def test_selecting_a_checker_changes_only_its_point_and_the_dots():
    selected = START._replace(selected=13, dots=(Dot(10), Dot(9, combined=True)))
    before, after = drawing.layers(START), drawing.layers(selected)
    assert {name for name in after if after[name] != before[name]} == {"point-13", "dots"}
    assert kinds(selected, "dots") == ["dot", "dot pale"]


def test_a_checker_of_either_side_can_be_selected():
    for whose, place in (("mine", 13), ("theirs", 12)):
        layers = drawing.layers(START._replace(selected=place, selected_side=whose))
        assert [name for name, markup in layers.items() if "#halo" in markup] == [f"point-{place}"]


def test_two_arrows_from_one_point_start_on_different_checkers():
    arrows = layer(START._replace(arrows=(Journey("mine", 13, 7),) * 2), "arrows").findall("line[@class='arrow']")
    assert len({arrow.get("y1") for arrow in arrows}) == len({arrow.get("y2") for arrow in arrows}) == 2


def test_a_one_way_game_has_its_heads_and_homes_in_opposite_corners():
    scene = start_scene(VARIANTS["long-nardy"])._replace(numbers="theirs")
    assert kinds(scene, "point-12") == ["piece other"] * 5
    assert text(scene, "point-12") == text(scene, "point-24") == ["15"]
    assert text(scene, "numbers")[11] == "24"
    homes = {shape.get("class"): shape for shape in layer(scene, "way").findall("rect")}
    assert height(homes["home own"]) > 50 > height(homes["home other"])
    assert float(homes["home own"].get("x")[:-1]) > 40 > float(homes["home other"].get("x")[:-1])


def test_the_guide_marks_the_way_home_and_what_can_move_until_a_checker_is_picked():
    plain = START._replace(movable=frozenset({24, 8}))
    guided = plain._replace(guide=True)
    assert kinds(plain, "way") == kinds(plain, "movable") == kinds(guided._replace(selected=8), "movable") == []
    assert set(kinds(guided, "way")) == {"way", "home own", "house own"}
    tops = [layer(guided, f"point-{point}")[-1].attrib | {"class": "movable"} for point in (8, 24)]
    assert [ring.attrib for ring in layer(guided, "movable")] == tops


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_each_variant_has_a_steady_picture_of_its_start(variant):
    picture = drawing.picture(start_scene(variant))
    assert picture == drawing.picture(start_scene(variant))
    assert ElementTree.fromstring(picture).find(".//use[@href='#checker']") is not None
