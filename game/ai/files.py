"""The files of game/ai/data: which of them a game needs, and each one loaded once."""

from collections.abc import Callable
from functools import cache

from game.ai.bearoff import Bearoff
from game.ai.net import Kernel, KernelNet, Net, PlainNet
from game.ai.stakes_net import StakesNet
from game.ai.weights import Weights
from game.rules import STANDARD, Terms

WITH_A_STAKES_NET = {STANDARD.net}  # Add a net here when it is shipped with a .stakes file.
_BEAROFF = "bearoff.table"


def files_for(terms: Terms) -> tuple[str, ...]:
    """Those that a computer reads to play by these terms."""
    games = [terms._replace(variant=variant) for variant in terms.variants]
    nets = [game.net for game in games] + [STANDARD.net for game in games if game.variant.one_way]  # For its races.
    names = [f"{net}.{part}" for net in dict.fromkeys(nets) for part in ("net", "scout")]
    return *names, *(f"{net}.stakes" for net in sorted(WITH_A_STAKES_NET.intersection(nets))), _BEAROFF


class Files:
    def __init__(self, read: Callable[[str], bytes], kernel: Kernel | None) -> None:
        self._read, self._kernel = read, kernel
        self.net, self.stakes_net = cache(self._load_net), cache(self._load_stakes_net)
        self.bearoff = cache(lambda: Bearoff(read(_BEAROFF)))

    def _load_net(self, name: str) -> Net:
        weights = Weights.from_bytes(self._read(name))
        return KernelNet(weights, self._kernel) if self._kernel else PlainNet(weights)

    def _load_stakes_net(self, net: str) -> StakesNet | None:
        return StakesNet(Weights.from_bytes(self._read(f"{net}.stakes"))) if net in WITH_A_STAKES_NET else None
