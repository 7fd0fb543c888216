"""A dataset is gathered by column, and must hold just what the plain reading of a replay gives."""

import gzip
import json

import pyarrow.parquet
import pytest

from arena.engine import Rules
from arena.export.dataset import batches
from arena.export.dataset.files import write_dataset
from arena.local import as_turn, load_bot
from arena.referee.in_process import Sparring
from arena.referee.match import Conditions, Player, play_match
from arena.replay.choices import choices
from arena.replay.dealing import Dealing
from tests.support.commands import bot_source
from tests.support.matches import play

TIRES = bot_source(
    "Mine.n = getattr(Mine, 'n', 0) + 1\nreturn turn.legal[0 if Mine.n < 50 else 99]"
)
SAME = "bot game round move skipped_uno_call won_round rank round_in_game events_seen"


def rows_in(path):
    if path.suffix == ".parquet":
        return pyarrow.parquet.read_table(path).to_pylist()
    text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return list(map(json.loads, text.splitlines()))


def must_hold_the_choices(replay, bots, folder):
    plain = list(choices(replay, bots))
    for name in ("d.parquet", "d.jsonl", "d.JSONL.gz"):
        count = write_dataset(folder / name, batches.batches("source", replay, bots))
        rows = rows_in(folder / name)
        assert count == len(rows) == len(plain)
        for row, choice in zip(rows, plain, strict=True):
            assert [row[key] for key in SAME.split()] == [getattr(choice, k) for k in SAME.split()]
            assert (row["chosen"], tuple(row["scores"])) == (str(choice.chosen), choice.scores)
            assert as_turn(row).view() == choice.view


@pytest.mark.parametrize(
    ("dealing", "bots"),
    [
        (Dealing(Rules(), 2, seed=1, deals=2), None),
        (Dealing.fresh(Rules.preset("party"), 4, seed=1, laps=1), [1, 2]),
        (Dealing.fresh(Rules.preset("classic").with_options({"target": 99}), 3, 1, laps=1), [0]),
        (Dealing(Rules(), 2, seed=1, deals=1), []),
    ],
)
def test_every_format_has_every_choice(dealing, bots, tmp_path, monkeypatch):
    monkeypatch.setattr(batches, "_EVENTS_IN_A_BATCH", 2000)
    players = [Player(f"sparring {n}", Sparring()) for n in range(1, dealing.seats)]
    replay = play_match([*players, Player("é", load_bot("greedy"))], dealing, Conditions()).replay
    must_hold_the_choices(replay, bots, tmp_path)


@pytest.mark.parametrize("rivals", [1, 2])
def test_a_forfeit_leaves_outcomes_empty_and_a_stand_ins_moves_out(rivals, tmp_path):
    replay = play(tmp_path, TIRES, *["first"] * rivals, deals=6, tables=3).replay
    assert replay.forfeits == [0]
    must_hold_the_choices(replay, None, tmp_path)
