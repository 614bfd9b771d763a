"""Self-play: many games at once, each position labelled by the exact mean over the next 21 rolls."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy import ndarray

from game.ai.evaluator import FULL_BREADTH
from game.ai.weights import BOARD_SIZE, SIDE_SIZE
from game.rules import BAR, OFF
from game.rules.position import HALF
from tools.train.compiled import compiled
from tools.train.encoding import head_on_rows, one_way_rows
from tools.train.games import POINTS_WON, SHIPPED, Game
from tools.train.model import Model, softmax
from tools.train.moves import ROLL_CHANCES, ROLLS, all_plays, flipped
from tools.train.scout import lesson, scout_scores, shortlist

_POSITIONS_A_ROUND = 3072
_MARGIN = 0.045  # How far behind the scout's favourite a play may be, to be passed on.
_EXPLORING = 0.25  # The share of turns in which every play is weighed, and noise may pick a worse one.
_NOISE = 0.05
_LONGEST_GAME = 600
_DULL_QUIT = 0.06  # Races and decided games are easy, so each such turn may end the game early.


def chances_from(logits: ndarray, rows: ndarray) -> ndarray:
    """A side that has borne off a checker can no longer lose a mars."""
    impossible = np.zeros(logits.shape, np.float32)
    impossible[:, 1:3] = rows[:, SIDE_SIZE + OFF, None] > 0
    impossible[:, 4:6] = rows[:, OFF, None] > 0
    return softmax(logits - 30 * impossible)


@compiled
def _best_of_each(equities: ndarray, starts: ndarray) -> ndarray:
    best = starts[:-1].copy()
    for roll in range(len(best)):
        for play in range(starts[roll], starts[roll + 1]):
            if equities[play] > equities[best[roll]]:
                best[roll] = play
    return best


def _is_race(boards: ndarray, one_way: bool) -> ndarray:
    rears = ((boards.reshape(-1, 2, SIDE_SIZE) > 0) * np.arange(SIDE_SIZE, dtype=np.uint8)).max(axis=2)
    return rears.max(axis=1) <= HALF if one_way else rears.sum(axis=1) <= BAR


def _judged(net: Model, rows: ndarray) -> ndarray:
    return chances_from(net.answer(rows), rows)


class _Turn(NamedTuple):
    boards: ndarray
    guess: ndarray  # The net's chances for each board.
    lookahead: ndarray  # The mean over the other side's rolls and best replies.
    followed: ndarray  # Whether the next board came from the best reply.


class Round(NamedTuple):
    rows: ndarray
    labels: ndarray
    lesson_boards: ndarray
    lesson_equities: ndarray
    surprise: float  # The root mean square of what one roll's lookahead changes in the equity.
    scout_loss: float  # The equity that the scout's shortlist loses in a turn.


class SelfPlay:
    def __init__(self, game: Game, net: Model, scout: Model, rng: np.random.Generator) -> None:
        self._game, self._net, self._scout, self._rng = game, net, scout, rng
        self._rows_of = one_way_rows if game.one_way else head_on_rows
        self._race_net = Model.read(SHIPPED / "standard.net") if game.one_way else None
        self._tables = _POSITIONS_A_ROUND // game.turns_a_round
        self._layout_rng = Random(int(rng.integers(2**62)))
        self._boards = np.stack([game.start(self._layout_rng) for _ in range(self._tables)])
        self._ages = np.zeros(self._tables, np.int64)
        self._plays = np.empty((self._tables * 10_000, BOARD_SIZE), np.uint8)
        self._lessons: list[tuple[ndarray, ndarray]] = []
        self._scout_losses: list[float] = []

    def round(self, newness: float) -> Round:
        """A label adds to its lookahead what later lookaheads found, fading turn by turn: TD(λ) without luck."""
        trace = max(self._game.trace, newness)
        self._lessons, self._scout_losses = [], []
        turns = [self._turn() for _ in range(self._game.turns_a_round)]
        labels, later = [], np.zeros_like(turns[0].guess)
        for turn in reversed(turns):
            label = turn.lookahead + np.float32(trace) * np.roll(later, 3, axis=1) * turn.followed[:, None]
            later = label - turn.guess
            labels.append(label.clip(0) / label.clip(0).sum(axis=1, keepdims=True))
        surprises = np.concatenate([(turn.lookahead - turn.guess) @ POINTS_WON for turn in turns])
        lesson_boards, lesson_equities = zip(*self._lessons, strict=True)
        return Round(
            self._rows_of(np.concatenate([turn.boards for turn in turns])),
            np.concatenate(labels[::-1]),
            np.stack(lesson_boards),
            np.stack(lesson_equities),
            float(np.sqrt(np.mean(surprises**2))),
            float(np.mean(self._scout_losses)),
        )

    def _chances(self, boards: ndarray) -> tuple[ndarray, ndarray]:
        """Each board's chances, and whether its game has ended."""
        chances = _judged(self._net, self._rows_of(boards))
        endings = self._game.endings(boards)
        ended = endings @ np.abs(POINTS_WON) > 0
        chances[ended] = endings[ended]
        if self._race_net:  # A race is the same in every game, so the main net's word is final.
            races = _is_race(boards, one_way=True) & ~ended
            chances[races] = _judged(self._race_net, head_on_rows(boards[races]))
            ended |= races
        return chances, ended

    def _turn(self) -> _Turn:
        boards, rng = self._boards, self._rng
        movers = flipped(boards)
        starts = np.empty(self._tables * len(ROLLS) + 1, np.int64)
        plays = self._plays[: all_plays(movers, self._game.rules, self._plays, starts)]
        scores = scout_scores(self._scout, movers, plays, starts)

        rolled = np.arange(self._tables) * len(ROLLS) + rng.choice(len(ROLLS), self._tables, p=ROLL_CHANCES)
        exploring = np.flatnonzero(rng.random(self._tables) < _EXPLORING)
        whole = np.zeros(len(starts), np.bool_)
        whole[rolled[exploring]] = True
        kept, starts = shortlist(scores, starts, whole, FULL_BREADTH, _MARGIN)
        plays, scores = plays.take(kept, axis=0), scores[kept]

        chances, ended = self._chances(np.concatenate((plays, boards)))
        equities = chances @ POINTS_WON
        best = _best_of_each(equities, starts)
        lookahead = np.roll(ROLL_CHANCES @ chances[best].reshape(self._tables, len(ROLLS), -1), 3, axis=1)

        chosen = best[rolled]
        for table in exploring:
            span = slice(starts[rolled[table]], starts[rolled[table] + 1])
            if span.stop - span.start > 1:
                self._teach_scout(plays[span], equities[span], scores[span])
                chosen[table] = span.start + np.argmax(rng.gumbel(equities[span], _NOISE))

        going_on = self._move_on(plays[chosen], chances[chosen], ended[chosen])
        return _Turn(boards, chances[len(plays) :], lookahead, going_on & (chosen == best[rolled]))

    def _teach_scout(self, plays: ndarray, equities: ndarray, scores: ndarray) -> None:
        self._lessons.append(lesson(plays, equities, scores))
        kept, _ = shortlist(scores, np.array([0, len(scores)]), np.zeros(1, np.bool_), FULL_BREADTH, _MARGIN)
        self._scout_losses.append(equities.max() - equities[kept].max())

    def _move_on(self, boards: ndarray, chances: ndarray, ended: ndarray) -> ndarray:
        """Takes the new boards, and starts afresh where a game is over. Returns which games go on."""
        self._ages += 1
        dull = _is_race(boards, self._game.one_way) | (chances.max(axis=1) > 0.99)
        over = ended | (self._ages > _LONGEST_GAME) | dull & (self._rng.random(self._tables) < _DULL_QUIT)
        for table in np.flatnonzero(over):
            boards[table], self._ages[table] = self._game.start(self._layout_rng), 0
        self._boards = boards
        return np.logical_not(over)
