"""Turns a request into calls on one bot instance per game, and their moves into a reply."""

import traceback
from collections.abc import Sequence

from arena.engine import Card, Move
from arena.protocol import decode
from arena.protocol.v1 import packed_pb2, player_pb2
from arena.sdk.bot import Bot, RoundEnd
from arena.sdk.turn import Call, RoundMemory, Turn

_MOVE_TYPES = (Move, Card)


class Dispatcher:
    def __init__(self, bot_class: type[Bot]) -> None:
        if not (isinstance(bot_class, type) and issubclass(bot_class, Bot)):
            raise TypeError(f"expected a subclass of Bot, as in serve(MyBot), not {bot_class!r}")
        self._class = bot_class
        self._batched = any("decide_batch" in vars(c) for c in bot_class.__mro__ if c is not Bot)
        self._games: dict[int, tuple[Bot, RoundMemory]] = {}
        self._position: int | None = None

    def answer(self, request: bytes) -> bytes:
        """Like `decide`, but a bot's exception is printed and reported to the referee."""
        try:
            return self.decide(request)
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            message = "".join(traceback.format_exception_only(error)).strip()[:1000]
            text = message.encode(errors="replace").decode()
            failure = player_pb2.Failure(position=self._position, message=text)
            return player_pb2.DecideResponse(failure=failure).SerializeToString()

    def decide(self, request: bytes) -> bytes:
        self._position = None
        message = packed_pb2.Request.FromString(request)
        for end in message.round_ends:
            self._end_round(end, message.seat)
        if not message.turns:
            return b""
        call, games = Call(message), self._games
        bots, turns = [], []
        for wire in message.turns:
            bot, memory = games.get(wire.game) or self._start_game(wire.game, wire.seed)
            bots.append(bot)
            turns.append(Turn(wire, call, memory))
        return _reply(call, turns, self._moves(bots, turns))

    def _moves(self, bots: list[Bot], turns: list[Turn]) -> Sequence[Move]:
        if self._batched:
            answers = list(self._class.decide_batch(bots, turns))
            if len(answers) != len(turns):
                raise ValueError(
                    f"decide_batch got {len(turns)} turns but made {len(answers)} moves"
                )
            return answers
        moves = []
        try:
            for bot, turn in zip(bots, turns, strict=True):
                moves.append(bot.decide(turn))
        finally:
            self._position = len(moves) if len(moves) < len(turns) else None
        return moves

    def _start_game(self, game: int, seed: int) -> tuple[Bot, RoundMemory]:
        bot = self._class.__new__(self._class)
        bot._seed = seed  # before __init__, which may want self.rng
        bot.__init__()  # type: ignore[misc]
        self._games[game] = bot, RoundMemory()
        return self._games[game]

    def _end_round(self, end: packed_pb2.RoundEnd, seat: int) -> None:
        bot, _ = self._games.get(end.game) or self._start_game(end.game, end.seed)
        if type(bot).round_ended is not Bot.round_ended:
            events = tuple(map(decode.event, end.events))
            bot.round_ended(RoundEnd(seat, end.winner, tuple(end.scores), tuple(end.ranks), events))
        if end.ranks:
            del self._games[end.game]
        else:
            self._games[end.game] = bot, RoundMemory()


def _hint(move: object) -> str:
    if isinstance(move, Card) and move.is_wild:
        return (
            ". A wild must name a colour: return Move.play(card, Color.RED), or one of turn.plays"
        )
    return ""


def _reply(call: Call, turns: list[Turn], moves: Sequence[Move]) -> bytes:
    choices = []
    for turn, move in zip(turns, moves, strict=True):
        try:
            # A plain int would equal some move by accident, so it is refused as well.
            choices.append(turn.legal.index(move if type(move) in _MOVE_TYPES else 0))
        except ValueError:
            choices.append(len(turn.legal))
            turn.note(f"decide() returned {move!r}, which is not one of turn.legal{_hint(move)}")
    reply = player_pb2.DecideResponse(choices=choices)
    if call.notes or call.silent:
        for position, turn in enumerate(turns):
            if turn in call.notes:
                reply.notes[position] = call.notes[turn]
            if turn in call.silent:
                reply.skip_uno_call.append(position)
    return reply.SerializeToString()
