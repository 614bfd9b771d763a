"""The whole recipe at a tiny size."""

import json

import pytest
import torch

from game.ai import files
from game.ai.computer import Computer
from game.ai.stakes import stakes_of
from game.cli.kernel import WasmtimeKernel, load_computer, read_data
from game.formats.xgid import write_xgid
from tests.ai.positions import random_game
from tools.train.__main__ import main
from tools.train.boards import packed
from tools.train.checkpoint import Checkpoint
from tools.train.distil import Distilling
from tools.train.evaluator import Evaluator, money_equity
from tools.train.games import GAMES
from tools.train.nets import perceptron, read_perceptron
from tools.train.stakes_table import StakesTable
from tools.train.teach import Teaching, untaught

pytestmark = pytest.mark.heavy


def computer_with(folder):
    return Computer(
        lambda name: file.read_bytes() if (file := folder / name).exists() else read_data(name), WasmtimeKernel()
    )


def evaluator_of(game, folder):
    net = read_perceptron(folder / f"{game.name}.net")
    return Evaluator(game, lambda inputs: perceptron(net, inputs), [])


@pytest.fixture
def tiny(monkeypatch):
    for name, game in GAMES.items():
        monkeypatch.setitem(GAMES, name, game._replace(hidden=(32, 32)))


@pytest.mark.parametrize("name", GAMES)
def test_the_commands_write_files_that_the_player_loads_and_agrees_with(name, tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "WITH_A_STAKES_NET", files.WITH_A_STAKES_NET | {name})
    size = ["--seconds", "1", "--tables", "32", "--out", str(tmp_path)]
    main(["teach", name, "--shape", "16", "1", *size])
    main(["distil", str(tmp_path / f"{name}.teacher"), *size])

    game, computer = GAMES[name], computer_with(tmp_path)
    terms = game.terms._replace(length=7, cube=not game.terms.giveaway)
    situations = [now._replace(my_score=2, their_score=4) for now in random_game(3, terms)][:12]
    stakes = stakes_of(situations[0])
    table = StakesTable(game.terms, also=[stakes])
    weights = table.weights(read_perceptron(tmp_path / f"{name}.stakes"))[table.number(stakes)]
    answers = evaluator_of(game, tmp_path).judge(packed(now.position.flipped() for now in situations)).answers
    players = [stakes.equity(computer.before_roll(now).worth_of_rolling(stakes)) for now in situations]
    assert players == pytest.approx((answers @ weights).tolist(), abs=2e-3)
    assert computer.rank_plays(situations[0])


def test_a_tiny_teacher_and_its_student_learn_who_is_winning(tiny, tmp_path):
    game = GAMES["hypergammon"]
    teaching = Teaching(untaught(game, 32, 1), tables=128)
    for _ in range(8):
        teaching.round(5e-3)
    distilling = Distilling(teaching.checkpoint(), tables=512)
    for _ in range(8):
        distilling.round(5e-3)
    distilling.write(tmp_path)

    situations = [now for seed in range(8) for now in random_game(seed, game.terms)]
    known = torch.tensor([load_computer().before_roll(now).chances.win for now in situations])
    boards = packed(now.position.flipped() for now in situations)
    for evaluator in (teaching.checkpoint().evaluator(), evaluator_of(game, tmp_path)):
        learnt = money_equity(evaluator.judge(boards).answers).cpu()
        assert torch.stack((learnt, known)).corrcoef()[0, 1] > 0.9


def test_both_stages_go_on_from_their_files_and_the_teacher_judges_a_set(tiny, tmp_path):
    file, size = tmp_path / "hypergammon.teacher", ["--seconds", "1", "--tables", "32", "--out", str(tmp_path)]
    untaught(GAMES["hypergammon"], 16, 1)._replace(labels=10**6).save(file)
    main(["teach", "hypergammon", *size])
    resumed = Checkpoint.load(file)
    assert (resumed.labels > 10**6, resumed.net[0].shape[1]) == (True, 16)

    main(["distil", str(file), *size])
    before = read_perceptron(tmp_path / "hypergammon.net")
    main(["distil", str(file), "--from", str(tmp_path), "--rates", "0", "0", *size])
    assert all(map(torch.equal, read_perceptron(tmp_path / "hypergammon.net"), before))

    positions = tmp_path / "set.jsonl"
    positions.write_text(json.dumps({"xgid": write_xgid(next(random_game(1, resumed.game.terms)))}))
    main(["judge", str(file), str(positions), "--trials", "2", "--out", str(tmp_path / "judged")])
    losses = json.loads((tmp_path / "judged/set.jsonl").read_text())["loss"].values()
    assert min(losses) == 0 < max(losses)


def test_a_file_that_is_no_teacher_is_named(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("not a teacher")
    with pytest.raises(SystemExit):
        main(["distil", str(tmp_path / "notes.txt"), "--seconds", "1", "--out", str(tmp_path)])
    assert "notes.txt is not a teacher" in capsys.readouterr().err
