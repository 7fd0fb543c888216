"""Feeds nonsense to the core's three doors.  python -m tests.support.fuzz DOOR CASES [SEED]

It prints how many cases were taken and how many refused. A fault in compiled code ends the process.
"""

import gc
import sys
import zlib
from collections import Counter
from dataclasses import fields, replace
from random import Random

from arena import zoo
from arena.engine import (
    Card,
    Color,
    Event,
    Game,
    Move,
    Round,
    Rules,
    View,
    play_out,
    rollouts,
    sample_round,
)
from arena.engine.tape import Tape
from arena.errors import InputError
from arena.local import play_match
from arena.protocol import decode
from arena.protocol.encode import request_head
from arena.referee.batch import Table, write_turns
from arena.referee.in_process import StandIn
from arena.referee.match import Conditions, Player
from arena.referee.match import play_match as referee_match
from arena.referee.messages import read_replies
from arena.replay.dealing import Dealing
from arena.replay.file import Replay
from arena.replay.playback import rescore
from arena.replay.story import tell
from arena.sdk import Bot, Turn
from arena.sdk.dispatch import Dispatcher
from tests.support.fingerprints import TABLES, Erratic

EDGES = [0, 1, 2, 9, 10, 53, 54, 55, 79, 80, 107, 108, 127, 128, 255, 256, 2**31, 2**32 - 1, 2**63]
ODD = [
    *EDGES, *(-n for n in EDGES), 2**70, None, "", "R7", b"", b"\xff" * 200, 1.5, float("nan"), (),
    [], {}, True, Card.WILD, Color.RED, Move.SWAP_9, (Card.RED_0,) * 200, (255,) * 10, (-1, -1),
    (None, None), tuple(Move), Rules(),
]  # fmt: skip
# What Python itself raises for a wrong argument. SystemError and MemoryError are not among them.
ORDINARY = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, AssertionError)


def any_table(rng):
    preset, changes, seats = rng.choice(TABLES)
    return Rules.preset(preset).with_options(changes | {"scoring": "single"}), min(seats, 4)


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice((0, 1, 1, 1, 5))] = rng.randbytes(rng.choice((0, 1, 1, 1, 6)))
    return bytes(data)


def bot_reply(rng):
    class Garbled(StandIn):
        def answer(self):
            choices = super().answer().choices
            data = decode.reply(bytes(choices), rng.sample(EDGES[:17], min(1, len(choices))), {})
            if rng.random() < 0.03:
                wide = b"".join(decode._varint(rng.choice(EDGES)) for _ in choices)
                data = rng.choice((mangled(data, rng), decode.reply(wide, (), {})))
            return read_replies([(data, len(choices))])

    rules, seats = any_table(rng)
    players = [Player("garbled", Garbled()), *(Player("sane", StandIn()) for _ in range(seats - 1))]
    replay = referee_match(players, Dealing(rules, seats, rng.getrandbits(32), 1), Conditions())
    rescore(replay.replay)
    return not replay.replay.forfeits


def replay_file(rng, _made={}):  # noqa: B006
    if (table := any_table(rng)) not in _made:
        _made[table] = play_match([Erratic] * table[1], 1, table[0])._replay
    data = _made[table].to_bytes()
    if rng.random() < 0.8:
        moves = mangled(zlib.decompress(_made[table].packed_moves), rng)
        data = replace(_made[table], packed_moves=zlib.compress(moves)).to_bytes()
    try:
        replay = Replay.from_bytes(data if rng.random() < 0.8 else mangled(data, rng))
        tell(replay, 1)
        rescore(replay)
    except InputError:
        return False
    return True


def library_call(rng):
    rules, seats = any_table(rng)
    state = Round(rules, seats, rng.getrandbits(32))
    for _ in range(rng.randrange(60)):
        if not state.over:
            state.apply(rng.choice(state.legal), rng.random() < 0.5)
    try:
        rng.choice(MISUSES)(state, rng, lambda: rng.choice(ODD))
        for _ in range(20):
            state.apply(rng.choice(state.legal))
            state.view(0), state.text()
    except ORDINARY:
        return False
    return True


def _forged_view(state, rng, odd):
    view = state.view(state.to_move)
    events, at = list(view.history), rng.randrange(len(view.history))
    events[at] = events[at]._replace(**{rng.choice(Event._fields): odd()})
    other = Round(*any_table(rng), 1)
    name = rng.choice(fields(View)).name
    changes = [{name: odd()}, {"history": events}, {name: getattr(other.view(other.to_move), name)}]
    view = replace(view, **rng.choice(changes))
    if rng.random() < 0.5:
        rollouts(view, 3, rng.choice(("random", "greedy")), rng)
    else:
        play_out(guess := sample_round(view, rng))
        guess.text(), guess.history


def _garbled_request(state, rng, odd):
    class Reader(Bot):
        def decide(self, turn):
            for name in dir(Turn):
                getattr(turn, name)
            turn.unseen(), repr(turn)
            return next(iter(rollouts(turn.view(), 1)))

    table = Table(Dealing(state.rules, state.seats, 1, 1), 0, Tape(256))
    request = request_head(state.rules, state.seats, table.state.to_move) + write_turns([table])[0]
    Dispatcher(Reader).decide(mangled(request, rng))


def _never_initialised(state, rng, odd):
    kind = rng.choice((Round, Turn))
    blank = kind.__new__(kind)
    member = getattr(blank, rng.choice([name for name in dir(kind) if name[0] != "_"]))
    if callable(member):
        member(*[odd() for _ in range(rng.randrange(2))])


def _vector(state, rng, odd):
    env = zoo.vector_env(2, state.rules, state.seats, rng.choice(("self", "greedy")))
    actions = env.reset(seed=1)[0]["action_mask"].argmax(1).tolist()
    env.step(rng.choice((odd(), [odd(), actions[1]], actions)))


MISUSES = [
    *[_forged_view, _garbled_request] * 5,
    _never_initialised,
    _vector,
    lambda state, rng, odd: state.apply(odd(), odd()),
    lambda state, rng, odd: (state.hand(seat := odd()), state.view(seat)),
    lambda state, rng, odd: setattr(state, rng.choice(("pending_draw", "turn_number")), odd()),
    lambda state, rng, odd: state.__init__(rng.choice((state.rules, odd())), odd()),
    lambda state, rng, odd: Round(
        state.rules, 2, **{rng.choice(("seed", "dealer", "deck")): odd()}
    ),
    lambda state, rng, odd: Game(state.rules, odd(), odd()).finish_round(),
    lambda state, rng, odd: play_out(rng.choice((state.copy(), odd())), "random", odd()),
    lambda state, rng, odd: Round.parse(mangled(state.text().encode(), rng).decode("latin-1")),
    lambda state, rng, odd: Turn(odd(), odd(), odd()),
]
DOORS = {door.__name__: door for door in (bot_reply, replay_file, library_call)}

if __name__ == "__main__":
    door, cases, seed = [*sys.argv[1:], 0][:3]
    taken = Counter(DOORS[door](Random(f"{seed} {case}")) for case in range(int(cases)))
    gc.collect()
    print(taken[True], taken[False])
