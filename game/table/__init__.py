"""The table that a match is played at, in the page or in the relay: commands in, events out."""

from game.table.codec import event_from_json, event_to_json
from game.table.commands import Command, Deal, Double, LayOut, Move, Pass, Resign, SetUp, Take, Throw
from game.table.events import (
    CubeSet,
    Doubled,
    Event,
    GameEnded,
    GameStarted,
    MatchEnded,
    Misplayed,
    Moved,
    OpeningThrown,
    Passed,
    Resigned,
    Rolled,
    Score,
    Took,
)
from game.table.match import History, Match
from game.table.referee import RefusedError, decide
from game.table.state import IN_PLAY, Phase, State, other, seen_by
