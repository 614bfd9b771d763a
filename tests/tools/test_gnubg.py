import shutil

import pytest

from game.rules import STANDARD, Roll, Situation
from tools.bench import gnubg


@pytest.mark.skipif(not (shutil.which("gnubg") or shutil.which("/usr/games/gnubg")), reason="needs Debian's gnubg")
def test_the_sparring_partner_plays_without_touching_the_users_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with gnubg.opponent(plies=0) as opponent:
        after = opponent(Situation(STANDARD.layout(1, None), Roll(3, 1)))
    assert after.mine[5] == 2
    assert not list(tmp_path.iterdir())
