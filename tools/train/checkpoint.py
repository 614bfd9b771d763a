"""A teacher with its stakes net and its scout, and the file that holds them."""

from functools import partial
from pathlib import Path
from pickle import UnpicklingError
from typing import NamedTuple

import torch

from game.rules import GameError
from tools.train.device import DEVICE
from tools.train.evaluator import Evaluator
from tools.train.games import GAMES, Game
from tools.train.nets import Net, for_playing, teacher

_STAKES_NET_PARTS = 6
_LARGE = 100_000  # Tensors of more numbers are stored as half floats.


def apart(both: Net) -> tuple[Net, Net]:
    """A net and its stakes net, which learn as one list."""
    return both[:-_STAKES_NET_PARTS], both[-_STAKES_NET_PARTS:]


class Checkpoint(NamedTuple):
    game: Game
    net: Net
    stakes_net: Net
    scout: Net
    labels: int = 0  # How many it has learnt from.

    def evaluator(self) -> Evaluator:
        return Evaluator(self.game, partial(teacher, for_playing(self.net)), for_playing(self.scout))

    def save(self, file: Path) -> None:
        net = [each.half() if each.numel() > _LARGE else each for each in self.net + self.stakes_net]
        unfinished = file.with_suffix(".part")
        torch.save({"game": self.game.name, "net": net, "scout": self.scout, "labels": self.labels}, unfinished)
        unfinished.replace(file)

    @classmethod
    def load(cls, file: Path) -> "Checkpoint":
        try:
            saved = torch.load(file, map_location=DEVICE)
        except (UnpicklingError, RuntimeError, EOFError) as error:
            raise GameError(f"{file} is not a teacher, or is damaged") from error
        net, stakes_net = apart([each.float() for each in saved["net"]])
        return cls(GAMES[saved.get("game", "standard")], net, stakes_net, saved["scout"], saved["labels"])
