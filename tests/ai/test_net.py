from itertools import islice

import pytest

from game.ai.boards import board_of
from game.ai.features import features
from game.ai.files import files_for
from game.ai.net import KernelNet, PlainNet
from game.ai.plakoto import plakoto_features
from game.ai.weights import Weights
from game.cli.kernel import WasmtimeKernel, read_data
from game.rules import Terms
from tests.ai.positions import random_game, terms_of


@pytest.mark.parametrize("name", ["standard.net", "standard.scout", "plakoto.net", "hypergammon.net"])
def test_the_kernel_agrees_with_the_plain_net(name):
    weights = Weights.from_bytes(read_data(name))
    positions = [now.position for now in islice(random_game(2, terms_of(name.split(".")[0])), 0, 90, 6)]
    features_of = plakoto_features if name == "plakoto.net" else features
    rows = b"".join((board_of(p) + bytes(features_of(p.mine, p.theirs)))[: weights.row_size] for p in positions)
    plain = PlainNet(weights).answer(rows)
    assert len(set(plain)) == len(positions) * weights.sizes[-1]
    assert list(KernelNet(weights, WasmtimeKernel()).answer(rows)) == pytest.approx(plain, abs=1e-3)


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
    with pytest.raises(ValueError, match="not a version 2 net"):
        Weights.from_bytes(b"<!doctype html>")


def test_the_standard_games_files_keep_within_their_size():
    assert sum(len(read_data(name)) for name in files_for(Terms())) <= 2_400_000
