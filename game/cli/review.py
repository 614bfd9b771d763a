"""Judge every decision of a match, and print each side's errors, luck and PR."""

import argparse
import json
from functools import partial

from game.cli.cores import add_cores, on_cores
from game.cli.kernel import load_computer
from game.cli.match_file import add_match_arguments, import_file
from game.cli.thinking import add_budget
from game.coach import Decision, Kind, Verdict, decisions, summarise
from game.coach.judge import judge
from game.formats.notation import notation
from game.formats.record import Record
from game.formats.xgid import write_xgid
from game.rules.json_fields import Json
from game.ui.analysis.reason_words import sentences

DIGITS = 4
DECISIONS_A_CORE = 30  # Fewer would not repay starting a process.
CUBE_WORDS = {Kind.DOUBLE: ("no double", "double"), Kind.TAKE: ("pass", "take")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_match_arguments(parser)
    add_budget(parser)
    add_cores(parser)


def run(options: argparse.Namespace) -> int:
    for imported in import_file(options.file, options.encoding):
        print(json.dumps(_review(imported.record, options.budget, options.cores)), flush=True)
    return 0


def _review(record: Record, budget: int, cores: int) -> Json:
    asked = decisions(record.match)
    verdicts = list(on_cores(partial(_judge, budget), asked, min(cores, len(asked) // DECISIONS_A_CORE)))
    players = [{"name": name} | _totals(verdicts, seat) for seat, name in enumerate(record.players)]
    return {"players": players, "errors": [_error(verdict) for verdict in verdicts if verdict.mark]}


def _judge(budget: int, decision: Decision) -> Verdict:
    return judge(load_computer(), decision, budget)


def _totals(verdicts: list[Verdict], seat: int) -> Json:
    summary = summarise(verdicts, seat)
    return {
        "decisions": summary.decisions,
        "loss": round(summary.loss, DIGITS),
        "pr": None if summary.pr is None else round(summary.pr, 2),
        "luck": round(summary.luck, DIGITS),
        **{mark.value: count for mark, count in summary.marks.items()},
    }


def _error(verdict: Verdict) -> Json:
    decision = verdict.decision
    if decision.play and verdict.best:
        played, best = notation(decision.play.steps), notation(verdict.best.steps)
    else:
        played, best = (CUBE_WORDS[decision.kind][yes] for yes in (decision.yes, not decision.yes))
    return {
        "game": decision.game,
        "player": decision.seat,
        "xgid": write_xgid(decision.situation),
        "played": played,
        "best": best,
        "loss": round(verdict.loss, DIGITS),
        "mark": verdict.mark,
        "reasons": sentences(verdict),
    }
