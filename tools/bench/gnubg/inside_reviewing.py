"""Runs inside GNU Backgammon's own Python: analyses match.sgf at 2-ply, and writes what each action lost."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

gnubg = import_module("gnubg")


def losses(game: dict[str, Any], length: int) -> list[tuple[str, float]]:
    """Each turn gives a "double" entry, whether or not it doubled, and then a "take" or a "play"."""
    found = []
    no_double = take = 0.0
    score, cube = (game["info"]["score-X"], game["info"]["score-O"]), 1
    for action in game["game"]:
        kind, analysis = action["action"], action.get("analysis", {})
        if "nd-cubeful-eq" in analysis and kind in ("move", "double"):
            # In a match these two are chances of winning it, whatever their names say.
            stakes = gnubg.cubeinfo(cube, -1, "XO".index(action["player"]), length, score, 0, 0)
            no_double, take = (gnubg.mwc2eq(analysis[key], stakes) for key in ("nd-cubeful-eq", "dt-cubeful-eq"))
        elif kind in ("move", "double"):
            no_double = take = 0.0
        doubled = min(take, 1.0)
        if kind == "double":
            found.append(("double", max(no_double - doubled, 0.0)))
        elif kind in ("take", "drop"):
            found.append(("take", (take if kind == "take" else 1.0) - doubled))
            cube *= 2
        elif kind == "move":
            plays = analysis.get("moves")
            found.append(("double", max(doubled - no_double, 0.0)))
            found.append(("play", plays[0]["score"] - plays[analysis["imove"]]["score"] if plays else 0.0))
    return found


gnubg.command("load match match.sgf")
for setting in ("luck off", "chequerplay evaluation plies 2", "cubedecision evaluation plies 2"):
    gnubg.command(f"set analysis {setting}")
if "NoCube" in Path("match.sgf").read_text():  # It would still value each play as if there were a cube.
    gnubg.command("set analysis chequerplay evaluation cubeful off")
    gnubg.command("set analysis cube off")
gnubg.command("analyse match")
match = gnubg.match(analysis=1, boards=0, statistics=0, verbose=1)
entries = [entry for game in match["games"] for entry in losses(game, match["match-info"]["match-length"])]
Path("losses.json").write_text(json.dumps(entries))
