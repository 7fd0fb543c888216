import json
import zlib
from contextlib import suppress
from dataclasses import asdict, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.local import play_match
from arena.replay.file import Replay, read_replay
from arena.replay.playback import rescore, round_places
from arena.replay.story import tell
from tests.support.commands import ROOT

RELEASED = ROOT / "tests/fixtures/format-1"
SMALL = play_match(["random", "first"], 4)._replay


@pytest.mark.parametrize("name", ["quick", "classic", "party", "reshuffles"])
def test_a_released_replay_still_gives_the_same_games(name):
    replay = read_replay(RELEASED / f"{name}.replay")
    expected = json.loads((RELEASED / "replays.json").read_text())[name]
    ranks, tallies = rescore(replay).finish([])
    assert [asdict(tally) for tally in tallies] == expected["tallies"]
    assert ranks.hex() == expected["ranks"]
    assert tell(replay, 2)["frames"][-1]["hands"] == expected["last_hands"]


def test_the_random_bots_policy_never_changes():
    released = read_replay(RELEASED / "party.replay")
    dealing = released.dealing
    again = play_match(
        [bot.name for bot in released.bots], dealing.games, dealing.rules, dealing.seed
    )
    assert again._replay.games == released.games


def test_a_replay_reads_back_from_its_bytes():
    assert Replay.from_bytes(SMALL.to_bytes()) == SMALL


def test_rounds_are_numbered_with_twins_side_by_side():
    match = play_match(["random", "first"], 4, "classic")
    assert len(round_places(match._replay)) == match.rounds > 4
    first = tell(match._replay, 1)
    twin = tell(match._replay, first["twins"][0])
    assert (twin["frames"][0]["hands"], twin["names"][::-1]) == (
        first["frames"][0]["hands"],
        first["names"],
    )


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"hello", "not an arena replay"),
        (b"UNOREPLAY\x03" + SMALL.to_bytes()[10:], "newer release"),
        (SMALL.to_bytes()[:40], "header is damaged"),
        (SMALL.to_bytes()[:-5], "cut short"),
        (
            replace(SMALL, packed_moves=zlib.compress(bytes(9))).to_bytes(),
            "does not hold the games",
        ),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_the_reason(data, words):
    with pytest.raises(InputError, match=words):
        rescore(Replay.from_bytes(data))


@given(st.integers(0, 10_000), st.integers(0, 255))
def test_any_damage_is_an_input_error_or_changes_the_hash_along_with_the_games(place, byte):
    for whole, rebuild in (
        (SMALL.to_bytes(), Replay.from_bytes),
        (
            zlib.decompress(SMALL.packed_moves),
            lambda m: replace(SMALL, packed_moves=zlib.compress(m)),
        ),
    ):
        damaged = bytearray(whole)
        damaged[place % len(whole)] = byte
        with suppress(InputError):
            replay = rebuild(bytes(damaged))
            assert rescore(replay).rounds == 4
            assert (replay.moves_hash() == SMALL.moves_hash()) == (replay.games == SMALL.games)
