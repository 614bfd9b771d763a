"""Train a net by self-play. Stop it at any time: the same command resumes."""

import argparse
import time
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from tools.train.crew import Crew
from tools.train.games import GAMES
from tools.train.model import Model
from tools.train.run import Run
from tools.train.scout import SCOUT_SIZES
from tools.train.selfplay import SelfPlay

_SECONDS_A_REPORT = 60


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("game", nargs="?", choices=GAMES, default="standard")
    parser.add_argument(
        "--minutes", type=float, default=120, help="the run's whole length; the rate falls to 0 by then"
    )
    parser.add_argument("--rate", type=float, default=2e-3, help="the learning rate at the start")
    parser.add_argument("--cores", type=int, default=1, help="all but the first only play games")
    parser.add_argument("--folder", type=Path, default=Path("runs"), help="where checkpoints and new nets go")
    parser.add_argument(
        "--from", dest="source", type=Path, metavar="NET", help="with no checkpoint, go on from this net and its scout"
    )
    return parser.parse_args()


def _begin(name: str, source: Path | None, rng: np.random.Generator) -> Run:
    if source:
        return Run(Model.read(source), Model.read(source.with_suffix(".scout")), is_fresh=source.stem != name)
    return Run(Model.fresh(GAMES[name].sizes, rng), Model.fresh(SCOUT_SIZES, rng), is_fresh=True)


def main() -> None:
    options = _options()
    threadpool_limits(1)  # The matrices are too small to share among cores.
    options.folder.mkdir(parents=True, exist_ok=True)
    checkpoint = options.folder / f"{options.game}.checkpoint"
    rng = np.random.default_rng()
    run = Run.load(checkpoint) if checkpoint.exists() else _begin(options.game, options.source, rng)
    games = SelfPlay(GAMES[options.game], run.net, run.scout, rng)
    crew = Crew(options.cores - 1, GAMES[options.game], run)
    length = 60 * options.minutes
    if run.seconds >= length:
        print(f"{checkpoint} already has {run.seconds / 60:.0f} minutes: ask for more with --minutes")
    while run.seconds < length:
        report_at = min(run.seconds + _SECONDS_A_REPORT, length)
        figures = []
        while run.seconds < report_at:
            began = time.process_time()
            for played, crew_seconds in [*crew.finished_rounds()] or [(games.round(run.newness), 0.0)]:
                run.learn(played, options.rate * (1 - run.seconds / length), rng)
                run.crew_seconds += crew_seconds
                figures.append((played.surprise, played.regret, played.scout_loss))
            run.seconds += time.process_time() - began
        run.save(checkpoint)
        run.net.write(checkpoint.with_suffix(".net"))
        run.scout.write(checkpoint.with_suffix(".scout"))
        surprise, regret, scout_loss = 1000 * np.mean(figures, axis=0)
        print(
            f"{run.seconds / 60:5.1f} of {options.minutes:g} minutes, "
            f"{(run.seconds + run.crew_seconds) / 3600:.2f} core-hours, "
            f"{run.labelled:,} positions, "
            f"lookahead changes {surprise:.1f} mEq and gains {regret:.2f}, the scout loses {scout_loss:.2f}",
            flush=True,
        )
    crew.dismiss()


main()
