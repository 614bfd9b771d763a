"""Play each position out many times, and print the equities of its plays or its cube, with 95% intervals."""

import argparse
import sys
from contextlib import suppress
from math import isfinite

from game.ai.rollout import MOST_TRIALS, QUICK_TURNS, ChoiceEstimate, Rollout, RolloutTally, Trial
from game.ai.rollout_job import Trials, batches_of
from game.cli.cores import add_cores, on_cores
from game.cli.kernel import load_computer
from game.cli.questions import add_position_arguments, answer_each, describe_play
from game.cli.thinking import at_least
from game.formats.links.position import require_in_play
from game.formats.match_files.written_plays import plays_meant, read_legs
from game.formats.xgid import Diagram
from game.rules import Cube, GameError, Play, Situation, Turn
from game.rules.json_fields import Json

DIGITS = 4


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    add = parser.add_argument
    add("--play", action="append", metavar="PLAY", help='a play to roll out, such as "8/5 6/5"; may be repeated')
    add("--plays", type=at_least(1), default=3, metavar="N", help="without --play, the N best plays (3)")
    add("--quick", dest="turns", action="store_const", const=QUICK_TURNS, help=f"the same as --turns {QUICK_TURNS}")
    add("--turns", type=at_least(1), metavar="N", help="cut each game short after N turns")
    add("--trials", type=at_least(2), default=MOST_TRIALS, metavar="N", help=f"the most to play ({MOST_TRIALS})")
    add("--error", type=_positive, metavar="E", help="stop at this standard error, not when the answer is clear")
    add("--cubeless", action="store_true", help="play without the cube")
    add("--seed", type=at_least(0), default=0, metavar="N", help="the same seed gives the same result (0)")
    add_cores(parser)


def run(options: argparse.Namespace) -> int:
    def answer(diagram: Diagram) -> Json:
        situation = require_in_play(diagram.situation)
        if options.cubeless:
            situation = situation._replace(terms=situation.terms._replace(cube=False), cube=Cube(situation.cube.value))
        plays = _plays(situation, options)
        rollout = Rollout(situation, plays, options.seed, options.turns, options.trials, options.error)
        return _describe(roll_out(rollout, options.cores), diagram)

    return answer_each(options, answer)


def roll_out(rollout: Rollout, cores: int = 1) -> RolloutTally:
    """Ctrl-C stops it with the trials so far."""
    tally = RolloutTally(rollout)
    try:
        for played in on_cores(_play, batches_of(rollout), cores):
            tally.add(played)
            _show_progress(tally)
            if tally.is_done:
                break
    except KeyboardInterrupt:
        if not tally.trials:
            raise
    return tally


def _play(trials: Trials) -> dict[int, Trial]:
    *_progress, played = trials.answers(load_computer(), 0)
    return played


def _plays(situation: Situation, options: argparse.Namespace) -> tuple[Play, ...]:
    if situation.roll is None:
        if options.play:
            raise GameError("the position has no dice to play")
        return ()
    if not options.play:
        ranked = load_computer().rank_plays(situation, at_least=options.plays)
        return tuple(each.play for each in ranked[: options.plays])
    turn = Turn.begin(situation.position, situation.roll, situation.terms.variant)
    meant = {text: plays_meant(turn, read_legs(text)) for text in options.play}
    if illegal := [text for text, plays in meant.items() if not plays]:
        raise GameError(f"{illegal[0]} is no legal play of {situation.roll}")
    return tuple(plays[0] for plays in meant.values())


def _describe(tally: RolloutTally, diagram: Diagram) -> Json:
    rollout, figures = tally.rollout, [_figures(estimate) for estimate in tally.estimates]
    head = {"trials": tally.trials, "seed": rollout.seed, "clear": tally.is_clear}
    if rollout.plays:
        plays = [describe_play(play, diagram) | each for play, each in zip(rollout.plays, figures, strict=True)]
        return head | {"plays": sorted(plays, key=lambda play: -play["equity"])}
    if rollout.choices == 1:
        return head | {"no_double": figures[0]}
    return head | {"no_double": figures[0], "double_take": figures[1], "double_pass": 1.0} | tally.cube.action._asdict()


def _figures(estimate: ChoiceEstimate) -> Json:
    equity, margin = estimate.equity, estimate.margin
    figures: Json = {name: round(chance, DIGITS) for name, chance in estimate.chances._asdict().items()}
    interval = [round(equity - margin, DIGITS), round(equity + margin, DIGITS)] if isfinite(margin) else None
    return {"equity": round(equity, DIGITS), "interval": interval, "chances": figures}


def _show_progress(tally: RolloutTally) -> None:
    if sys.stderr.isatty():
        figures = "  ".join(f"{each.equity:+.3f} ±{each.margin:.3f}" for each in tally.estimates)
        print(f"{tally.trials:5} trials  {figures}", end="\n" if tally.is_done else "\r", file=sys.stderr)


def _positive(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be a number above 0, such as 0.005, not {text!r}")
