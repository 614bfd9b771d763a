"""Trains the nets by self-play, on a GPU if there is one. First `teach`, then `distil`."""

import argparse
import json
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from game.rules import GameError
from tools.train.checkpoint import Checkpoint
from tools.train.device import DEVICE, ON_GPU
from tools.train.distil import Distilling
from tools.train.games import GAMES
from tools.train.judge import judged_rows
from tools.train.teach import Teaching, untaught

_REPORTS = 12
_FEWEST_TABLES = 16


def _train(play_round: Callable[[float], str], save: Callable[[], None], options: argparse.Namespace) -> None:
    """The rate falls in a straight line. No result is picked by its score: the last one stands."""
    first_rate, last_rate = options.rates
    started, share, reports = time.monotonic(), 0.0, 0
    while share < 1:
        figures = play_round(first_rate + (last_rate - first_rate) * share)
        share = (time.monotonic() - started) / options.seconds
        if share * _REPORTS >= reports or share >= 1:
            reports = int(share * _REPORTS) + 1
            save()
            print(f"{share * options.seconds:.0f} s on the {DEVICE}: {figures}", flush=True)


def _teach(options: argparse.Namespace) -> None:
    game, file = GAMES[options.game], options.out / f"{options.game}.teacher"
    start = Checkpoint.load(file) if file.exists() else untaught(game, *options.shape)
    teaching = Teaching(start, options.tables)
    _train(teaching.round, lambda: teaching.checkpoint().save(file), options)


def _distil(options: argparse.Namespace) -> None:
    distilling = Distilling(Checkpoint.load(options.teacher), options.tables, options.earlier)
    _train(distilling.round, lambda: distilling.write(options.out), options)


def _judge(options: argparse.Namespace) -> None:
    teacher = Checkpoint.load(options.teacher)
    for file in options.sets:
        rows = [json.loads(line) for line in file.read_text(encoding="utf-8-sig").splitlines() if line.strip()]
        lines = [json.dumps(row, separators=(",", ":")) + "\n" for row in judged_rows(teacher, rows, options.trials)]
        (options.out / file.name).write_text("".join(lines), encoding="utf-8")
        print(f"{options.out / file.name}: {len(rows)} positions", flush=True)


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return number


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m tools.train", description=__doc__)
    commands = parser.add_subparsers(required=True)

    def command(name: str, run: Callable[[argparse.Namespace], None], does: str) -> argparse.ArgumentParser:
        own = commands.add_parser(
            name, help=does, description=does, formatter_class=argparse.ArgumentDefaultsHelpFormatter
        )
        own.add_argument("--out", type=Path, default=Path("runs"), metavar="FOLDER", help="where the results go")
        own.set_defaults(run=run)
        return own

    teach = command("teach", _teach, "Train GAME.teacher by self-play, or go on with it if it is there.")
    teach.add_argument("game", choices=GAMES)
    shape = (768, 4) if ON_GPU else (256, 2)
    teach.add_argument("--shape", type=_at_least(1), nargs=2, default=shape, help="a new teacher's width and blocks")

    distil = command("distil", _distil, "Fit the player's GAME.net, GAME.stakes and GAME.scout to a teacher.")
    distil.add_argument("teacher", type=Path)
    distil.add_argument("--from", dest="earlier", type=Path, metavar="FOLDER", help="go on from the files there")

    for own, rate, tables_on_gpu in ((teach, 1e-3, 32768), (distil, 1.5e-3, 98304)):
        tables = tables_on_gpu if ON_GPU else tables_on_gpu // 32
        own.add_argument("--seconds", type=_at_least(1), required=True)
        own.add_argument("--rates", type=float, nargs=2, default=(rate, 0), help="at the start and at the end")
        own.add_argument("--tables", type=_at_least(_FEWEST_TABLES), default=tables, help="the games at once")

    judge = command("judge", _judge, "Judge sets of positions by a teacher's rollouts.")
    judge.add_argument("teacher", type=Path)
    judge.add_argument("sets", type=Path, nargs="+", metavar="set", help='a file of lines like {"xgid": "XGID=…"}')
    judge.add_argument("--trials", type=_at_least(2), default=180, help="for each close choice")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        options.run(options)
    except (OSError, GameError, json.JSONDecodeError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
