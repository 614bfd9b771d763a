"""The equity that each level loses in a decision, on positions that our teacher net has judged by rollouts.

That judge taught our net and may share its faults, so these figures flatter us. Never tune to them, or train on them.
"""

import json
import lzma
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from game.cli.kernel import load_computer
from game.formats.xgid import read_board, read_xgid
from tools.bench import Figure

_LOSS_CAP = 0.3  # So that one misjudged position cannot decide a mean.
# The set, the level, and the least and the most that it should lose, in mEq.
_WANTED = (
    ("plays", "beginner", 45, 75),
    ("plays", "casual", 22, 38),
    ("plays", "club", 10, 18),
    ("plays", "expert", 0, 0.85),
    ("plays", "master", 0, 0.22),
    ("match", "master", 0, 0.45),
    ("scores", "master", 0, 0.25),
    ("backgames", "master", 0, 0.65),
    ("cube", "master", 0, 0.15),
    ("stakes", "master", 0, 0.15),
    ("endings", "master", 0, 0.005),
)


def losses(level: str, row: dict[str, Any]) -> list[float]:
    """Of the play, or else of the double and of the answer to it."""
    situation = read_xgid(row["xgid"]).situation
    if "loss" in row:
        by_result = {read_board(text, situation.terms.variant, frozenset()): loss for text, loss in row["loss"].items()}
        return [by_result[load_computer().choose_play(situation, level).play.result]]
    double, take = load_computer().choose_cube(situation, level)
    doubled = min(row["take"], row["pass"])
    chosen = doubled if double else row["no_double"]
    return [max(doubled, row["no_double"]) - chosen, row["take" if take else "pass"] - doubled]


def run(quick: bool) -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        for name, level, least, most in _WANTED:
            lines = lzma.decompress((Path(__file__).parent / f"positions/{name}.jsonl.xz").read_bytes()).splitlines()
            rows = map(json.loads, lines[:20] if quick else lines)
            found = pool.map(partial(losses, level), rows, chunksize=10)
            lost = [1000 * min(loss, _LOSS_CAP) for each in found for loss in each]
            value = f"{fmean(lost):.2f} ± {stdev(lost) / len(lost) ** 0.5:.2f} mEq in {len(lost):,} decisions"
            yield Figure(f"{name}, {level}", value, f"{least} to {most}", least <= fmean(lost) <= most)
