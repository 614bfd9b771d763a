import shutil

import pytest

from game.rules import STANDARD, Roll, Situation, Terms
from tests.ai.positions import situation
from tools.bench import gnubg

pytestmark = pytest.mark.skipif(
    not (shutil.which("gnubg") or shutil.which("/usr/games/gnubg")), reason="needs Debian's gnubg"
)


def test_the_sparring_partner_plays_without_touching_the_users_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with gnubg.opponent(plies=0) as opponent:
        after = opponent.play(Situation(STANDARD.layout(1, None), Roll(3, 1)))
    assert after.mine[5] == 2
    assert not list(tmp_path.iterdir())


def test_the_sparring_partner_knows_whose_the_score_is():
    last_roll = situation({4: 1, 3: 1}, {1: 1}, terms=Terms(7, cube=True, koks=True))  # 17 rolls of 36 win.
    with gnubg.opponent(plies=2) as opponent:
        assert opponent.cube(last_roll._replace(their_score=5)) == (False, True)
        assert opponent.cube(last_roll._replace(my_score=5)) == (True, True)  # A win on 2 ends the match.
