import re
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given

from arena.engine import Card, Color, Decision, EventKind, Game, Move, Round
from arena.engine.round import position_of
from arena.engine.tape import Tape
from arena.protocol import encode
from arena.protocol.plain import to_message, to_plain
from arena.protocol.turns import round_end_field, turn_field, turn_head
from arena.protocol.v1 import contest_pb2, game_pb2, player_pb2
from tests.support.commands import ROOT
from tests.support.strategies import moments, rule_sets, seat_counts, seeds
from tests.support.tables import turn_of

SEED = (2**63 + 5).to_bytes(8, "little")


def plain_events(events):
    return [game_pb2.Event(**event._asdict()) for event in events]


@pytest.mark.parametrize(
    ("kind", "prefix"),
    [
        (Card, "CARD"),
        (Color, "COLOR"),
        (Move, "MOVE"),
        (Decision, "DECISION"),
        (EventKind, "EVENT_KIND"),
    ],
)
def test_the_engine_and_the_protocol_number_things_alike(kind, prefix):
    on_the_wire = dict(getattr(game_pb2, kind.__name__).items()[1:])
    assert on_the_wire == {f"{prefix}_{member.name}": member for member in kind}


@given(rule_sets, seat_counts, seeds)
def test_the_fast_encoder_agrees_with_protobuf(rules, seats, seed):
    game = Game(rules, seats, seed)
    game.scores = tuple(range(0, 1000 * seats, 1000))
    head, marks = turn_head(70_000, SEED, 1, game.scores), [(0, 0)]
    for state in moments(game.round, Random(seed)):
        view, position = state.view(state.to_move), position_of(state)
        marks.append((len(view.history), position.log.size))
        seen, log_seen = marks[-6:][0]
        field = turn_field(Tape(0), head, position, log_seen)
        request = player_pb2.DecideRequest.FromString(encode.clock_field(1.5, 0.002) + field)
        same = ("turn_number", "decision", "legal", "hand", "hand_sizes", "top", "color")
        assert request.clock == player_pb2.Clock(remaining=1.5, increment=0.002)
        assert request.turns[0] == player_pb2.Turn(
            **{name: getattr(view, name) for name in (*same, "draw_pile_size", "pending_draw")},
            game=70_000, seed=2**63 + 5, round=1, clockwise=view.direction == 1,
            scores=game.scores, events=plain_events(view.history[seen:]),
        )  # fmt: skip
    ended = game.round
    game.finish_round()
    field = round_end_field(3, SEED, 1, game.scores, game.ranks or (), position_of(ended), 0, 1)
    assert player_pb2.DecideRequest.FromString(field).round_ends[0] == player_pb2.RoundEnd(
        game=3, seed=2**63 + 5, round=1, winner=ended.winner, scores=game.scores,
        ranks=game.ranks, events=plain_events(ended.view(1).history),
    )  # fmt: skip


@given(rule_sets, seat_counts, seeds)
def test_the_sdk_reads_back_exactly_the_seats_view(rules, seats, seed):
    for state, _ in zip(moments(Round(rules, seats, seed), Random(seed)), range(40), strict=False):
        assert turn_of(state).view() == state.view(state.to_move)


def test_messages_and_plain_dicts_convert_both_ways():
    values = {
        "id": 4,
        "state": "parked",
        "bots": [{"name": "a", "verdict": "illegal_move"}, {}],
    }
    plain = to_plain(to_message(contest_pb2.Match, values))
    assert (plain["id"], plain["state"], plain["error"]) == (4, "parked", "")
    assert [bot["verdict"] for bot in plain["bots"]] == ["illegal_move", None]
    with pytest.raises(KeyError, match="unknown"):
        to_message(contest_pb2.Match, {"unknown": 1})


def test_every_field_of_the_protos_has_a_comment():
    for file in (ROOT / "proto").rglob("*.proto"):
        for message in re.findall(r"^message .*?^}", file.read_text(), re.MULTILINE | re.DOTALL):
            for before, line in pairwise(message.splitlines()):
                assert "//" in before + line or not re.search(r" = \d", line), (file.name, line)
