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
from tools.train.encoding import head_on_rows
from tools.train.games import OUTCOMES, POINTS_WON, SHIPPED, Game
from tools.train.model import Model, softmax
from tools.train.moves import ROLL_CHANCES, ROLLS, all_plays, flipped
from tools.train.scout import lesson, scout_scores, shortlist

_TURNS_A_ROUND = 3072  # At all tables together.
_EXPLORING = 0.25  # The share of turns in which noise may pick a worse play.
_ROLLED_BREADTH, _EXPLORING_BREADTH = 5, 32  # How many plays are weighed for the roll that came.
_NOISE = 0.05
_LONGEST_GAME = 600
_DULL_QUIT = 0.06  # Races and decided games are easy, so each such turn may end the game early.
_BRANCHING = 0.6  # The share of games that branch off another, where lookahead has just surprised the net.


def chances_from(logits: ndarray, rows: ndarray) -> ndarray:
    """A side that has borne off a checker can no longer lose a mars."""
    impossible = np.zeros(logits.shape, np.float32)
    impossible[:, 1:3] = rows[:, SIDE_SIZE + OFF, None] > 0
    impossible[:, 4:6] = rows[:, OFF, None] > 0
    return softmax(logits - 30 * impossible)


@compiled
def _best_of_each(equities: ndarray, begins: ndarray, ends: ndarray) -> ndarray:
    best = begins.copy()
    for roll in range(len(best)):
        for play in range(begins[roll], ends[roll]):
            if equities[play] > equities[best[roll]]:
                best[roll] = play
    return best


def _is_race(boards: ndarray, one_way: bool) -> ndarray:
    rears = ((boards.reshape(-1, 2, SIDE_SIZE) > 0) * np.arange(SIDE_SIZE, dtype=np.uint8)).max(axis=2)
    return rears.max(axis=1) <= HALF if one_way else rears.sum(axis=1) <= BAR


def _judged(net: Model, rows: ndarray) -> ndarray:
    return chances_from(net.answer(rows), rows)


class _Turn(NamedTuple):
    boards: ndarray  # Each table's, then the rivals: what the runner-up of the last play would have left.
    tables: ndarray  # Whose each rival is.
    guess: ndarray  # The net's chances for each board.
    lookahead: ndarray  # The mean over the other side's rolls and best replies.
    followed: ndarray  # For each table, whether its next board came from the best reply.


class Round(NamedTuple):
    rows: ndarray  # In pairs.
    labels: ndarray
    are_rivals: ndarray  # For each pair. Boards that have no rival are paired at random.
    lesson_boards: ndarray
    lesson_equities: ndarray
    surprise: float  # The root mean square of what one roll's lookahead changes in the equity.
    regret: float  # What the net loses in choosing between two rivals, by that lookahead.
    scout_loss: float  # The equity that the scout's shortlist loses in a turn.


class SelfPlay:
    def __init__(self, game: Game, net: Model, scout: Model, rng: np.random.Generator) -> None:
        self._game, self._net, self._scout, self._rng = game, net, scout, rng
        self._race_net = Model.read(SHIPPED / "standard.net") if game.one_way else None
        self._tables = _TURNS_A_ROUND // game.turns_a_round
        self._start_rng = Random(int(rng.integers(2**62)))
        self._boards = np.stack([game.start(self._start_rng) for _ in range(self._tables)])
        self._rivals = self._boards.copy()
        self._ages = np.zeros(self._tables, np.int64)
        self._plays = np.empty((self._tables * 20_000, BOARD_SIZE), np.uint8)
        self._lessons: list[tuple[ndarray, ndarray]] = []
        self._scout_losses: list[float] = []

    def round(self, newness: float) -> Round:
        """A label adds to its lookahead what later lookaheads found, fading turn by turn: TD(λ) without luck."""
        trace = max(self._game.trace, newness)
        self._lessons, self._scout_losses = [], []
        turns = [self._turn() for _ in range(self._game.turns_a_round)]
        labels, later = [], np.zeros((self._tables, OUTCOMES), np.float32)
        for turn in reversed(turns):
            found = np.float32(trace) * np.roll(later, 3, axis=1) * turn.followed[:, None]
            # A rival gets the same finding, so that the two labels differ by their lookaheads alone.
            label = turn.lookahead + np.concatenate((found, found[turn.tables]))
            later = (label - turn.guess)[: self._tables]
            labels.append(label.clip(0) / label.clip(0).sum(axis=1, keepdims=True))
        pairs, are_rivals = self._pairs(turns)
        guesses = np.concatenate([turn.guess for turn in turns]) @ POINTS_WON
        lookaheads = np.concatenate([turn.lookahead for turn in turns]) @ POINTS_WON
        seen, found = (np.diff(equities[pairs[are_rivals]]) for equities in (guesses, lookaheads))
        lesson_boards, lesson_equities = zip(*self._lessons, strict=True)
        return Round(
            self._game.rows_of(np.concatenate([turn.boards for turn in turns]))[pairs],
            np.concatenate(labels[::-1])[pairs],
            are_rivals,
            np.stack(lesson_boards),
            np.stack(lesson_equities),
            float(np.sqrt(np.mean((lookaheads - guesses) ** 2))),
            float(np.abs(found[seen * found < 0]).sum() / _TURNS_A_ROUND),
            float(np.mean(self._scout_losses)),
        )

    def _pairs(self, turns: list[_Turn]) -> tuple[ndarray, ndarray]:
        """Indexes into all the turns' boards, and which pairs are rivals."""
        rivals, first = [], 0
        for turn in turns:
            rivals.append(first + np.column_stack((turn.tables, np.arange(self._tables, len(turn.boards)))))
            first += len(turn.boards)
        paired = np.concatenate(rivals)
        alone = self._rng.permutation(np.setdiff1d(np.arange(first), paired))
        pairs = np.concatenate((paired, alone[len(alone) % 2 :].reshape(-1, 2)))
        return pairs, np.arange(len(pairs)) < len(paired)

    def _chances(self, boards: ndarray) -> tuple[ndarray, ndarray]:
        """Each board's chances, and whether its game has ended."""
        chances = _judged(self._net, self._game.rows_of(boards))
        endings = self._game.endings(boards)
        ended = endings @ np.abs(POINTS_WON) > 0
        chances[ended] = endings[ended]
        if self._race_net:  # A race is the same in every game, so the main net's word is final.
            races = _is_race(boards, one_way=True) & ~ended
            chances[races] = _judged(self._race_net, head_on_rows(boards[races]))
            ended |= races
        return chances, ended

    def _turn(self) -> _Turn:
        rng, tables = self._rng, np.flatnonzero((self._rivals != self._boards).any(axis=1))
        boards = np.concatenate((self._boards, self._rivals[tables]))
        movers = flipped(boards)
        starts = np.empty(len(boards) * len(ROLLS) + 1, np.int64)
        plays = self._plays[: all_plays(movers, self._game.rules, self._plays, starts)]
        scores = scout_scores(self._scout, movers, plays, starts)

        rolled = np.arange(self._tables) * len(ROLLS) + rng.choice(len(ROLLS), self._tables, p=ROLL_CHANCES)
        exploring = rng.random(self._tables) < _EXPLORING
        breadths = np.full(len(starts), FULL_BREADTH)
        breadths[rolled] = np.where(exploring, _EXPLORING_BREADTH, _ROLLED_BREADTH)
        kept, starts = shortlist(scores, starts, breadths)
        plays, scores = plays.take(kept, axis=0), scores[kept]

        chances, ended = self._chances(np.concatenate((plays, boards)))
        equities = chances @ POINTS_WON
        best = _best_of_each(equities, starts[:-1], starts[1:])
        lookahead = np.roll(ROLL_CHANCES @ chances[best].reshape(len(boards), len(ROLLS), -1), 3, axis=1)

        begins, ends = starts[rolled], starts[rolled + 1]
        for span in map(slice, begins[exploring], ends[exploring]):
            if span.stop - span.start > 1:
                self._teach_scout(plays[span], equities[span], scores[span])
                equities[span] = rng.gumbel(equities[span], _NOISE)
        chosen = _best_of_each(equities, begins, ends)
        equities[chosen] = -9
        rivals = _best_of_each(equities, begins, ends)
        self._boards, self._rivals = plays[chosen], plays[np.where(ended[rivals], chosen, rivals)]

        guess = chances[len(plays) :]
        surprises = np.abs((lookahead - guess) @ POINTS_WON)[: self._tables]
        going_on = self._restart_where_over(chances[chosen], ended[chosen], boards[: self._tables], surprises)
        return _Turn(boards, tables, guess, lookahead, going_on & (chosen == best[rolled]))

    def _teach_scout(self, plays: ndarray, equities: ndarray, scores: ndarray) -> None:
        self._lessons.append(lesson(plays, equities, scores))
        kept, _ = shortlist(scores, np.array([0, len(scores)]), np.array([FULL_BREADTH]))
        self._scout_losses.append(equities.max() - equities[kept].max())

    def _restart_where_over(self, chances: ndarray, ended: ndarray, before: ndarray, surprises: ndarray) -> ndarray:
        """Returns which games go on."""
        self._ages += 1
        dull = _is_race(self._boards, self._game.one_way) | (chances.max(axis=1) > 0.95)
        over = ended | (self._ages > _LONGEST_GAME) | dull & (self._rng.random(self._tables) < _DULL_QUIT)
        for table in np.flatnonzero(over):
            [branch] = self._start_rng.choices(before, surprises + 1e-9)
            start = branch if self._rng.random() < _BRANCHING else self._game.start(self._start_rng)
            self._boards[table] = self._rivals[table] = start
        self._ages[over] = 0
        return np.logical_not(over)
