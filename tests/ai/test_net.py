from itertools import islice

import pytest

from game.ai.boards import board_of
from game.ai.features import features
from game.ai.files import files_for
from game.ai.net import KernelNet, PlainNet
from game.ai.one_way import one_way_features
from game.ai.plakoto import plakoto_features
from game.ai.weights import Weights
from game.cli.kernel import WasmtimeKernel, read_data
from game.rules import VARIANTS, Terms
from tests.ai.positions import random_game, terms_of

NETS = {terms.net: terms for terms in [*map(terms_of, reversed(VARIANTS)), Terms(giveaway=True)]}


@pytest.mark.parametrize("part", ["net", "scout"])
@pytest.mark.parametrize("terms", NETS.values(), ids=NETS)
def test_the_kernel_agrees_with_the_plain_net_even_far_from_sensible_play(terms, part):
    weights, game = Weights.from_bytes(read_data(f"{terms.net}.{part}")), list(random_game(2, terms))
    positions = [now.position for now in game[:: len(game) // 6 + 1]]
    features_of = one_way_features if terms.variant.one_way else plakoto_features if terms.variant.pins else features
    rows = b"".join((board_of(p) + bytes(features_of(p.mine, p.theirs)))[: weights.row_size] for p in positions)
    plain = PlainNet(weights).answer(rows)
    assert len(set(plain)) == len(positions) * weights.sizes[-1]
    assert list(KernelNet(weights, WasmtimeKernel()).answer(rows)) == pytest.approx(plain, abs=0.02, rel=0.001)


def test_a_batch_larger_than_the_kernels_buffer_is_answered_whole():
    net = KernelNet(Weights.from_bytes(read_data("standard.scout")), WasmtimeKernel())
    rows = b"".join(board_of(now.position) for now in islice(random_game(3), 7))
    assert list(net.answer(rows * 700)) == list(net.answer(rows)) * 700


def test_a_net_file_round_trips():
    data = read_data("standard.scout")
    assert Weights.from_bytes(data).to_bytes() == data


def test_a_damaged_net_file_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="cut short"):
        Weights.from_bytes(read_data("standard.scout")[:-1])
    with pytest.raises(ValueError, match="not a version 3 net"):
        Weights.from_bytes(b"<!doctype html>")


def test_the_standard_games_files_keep_within_their_size():
    assert sum(len(read_data(name)) for name in files_for(Terms())) <= 2_400_000
