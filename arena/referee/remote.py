"""A seat played by another process over gRPC."""

import time
from collections.abc import Sequence
from typing import Any

import grpc

from arena.errors import InputError
from arena.protocol.encode import DECIDE_METHOD, clock_field
from arena.referee.messages import MAX_REPLY_BYTES, read_replies, request_bodies
from arena.referee.table import ForfeitError, Reply, Table
from arena.referee.watch import TICK, Watch, Watched
from arena.replay.verdict import Verdict
from arena.sandbox.spec import BadSocketError

_OPTIONS = (
    # grpcio would send the socket's path as the authority, which some servers reject.
    ("grpc.default_authority", "localhost"),
    ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
    # Addresses recur from leg to leg, and a shared pool would hand back a dead connection.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.enable_http_proxy", 0),
    ("grpc.enable_retries", 0),
    ("grpc.http2.bdp_probe", 0),
)
_SECONDS_TO_DIE = 1.0  # a broken connection is noticed a moment before the process has gone


class AttachedSeat:
    """A bot that somebody else started, perhaps under a debugger. It has no clock."""

    def __init__(self, head: bytes) -> None:
        self._head = head
        self._channel: grpc.Channel | None = None
        self._bodies: list[tuple[bytes, int]] = []

    def connect(self, address: str) -> None:
        self._channel = grpc.insecure_channel(address, _OPTIONS)
        self._decide: Any = self._channel.unary_unary(DECIDE_METHOD)
        self._call = self._decide.future(b"")
        read_replies([(self._wait(), 0)])

    def attach(self, address: str) -> None:
        try:
            self.connect(address)
        except ForfeitError as fault:
            raise InputError(f"no bot answers at {address}: {fault.message}") from None

    def ask(self, tables: Sequence[Table], round_ends: Sequence[bytes]) -> None:
        self._bodies = request_bodies(tables, round_ends)
        self._send(*self._bodies[0])

    def answer(self) -> Reply:
        replies: list[tuple[bytes, int]] = []
        for body, turns in self._bodies:
            if replies:
                self._send(body, turns)
            replies.append((self._wait(), turns))
        return read_replies(replies)

    def close(self) -> None:
        if self._channel:
            self._channel.close()

    def _send(self, body: bytes, turns: int) -> None:
        self._call = self._decide.future(self._head + body)

    def _wait(self) -> bytes:
        try:
            return bytes(self._call.result())
        except grpc.RpcError as error:
            raise _fault_of(error) from None


class SupervisedSeat(AttachedSeat):
    """A bot that the referee started, and holds to a clock and a memory limit."""

    def __init__(self, head: bytes, bot: Watched, watch: Watch) -> None:
        super().__init__(head)
        self._bot, self._watch = bot, watch

    def start(self) -> None:
        bot = self._bot
        self._watch.begin_wait()
        try:
            while (address := bot.process.address()) is None:
                self._check_alive()
                time.sleep(0.002)
                self._watch.tick(self._bot)
            self.connect(address)
        except BadSocketError:
            message = "what it put at ARENA_PLAYER_ADDRESS is not a socket"
            raise ForfeitError(Verdict.PROTOCOL_ERROR, message) from None
        except ForfeitError as fault:
            if fault.verdict is Verdict.CRASH:
                raise ForfeitError(Verdict.FAILED_TO_START, fault.message) from None
            raise
        bot.sample()
        bot.clock.start()

    def _send(self, body: bytes, turns: int) -> None:
        clock = self._bot.clock
        clock.begin_call(turns)
        super()._send(clock_field(clock.remaining, clock.control.increment) + body, turns)

    def _wait(self) -> bytes:
        self._watch.begin_wait()
        while not self._bot.fault:
            try:
                return bytes(self._call.result(TICK))
            except grpc.FutureTimeoutError:
                self._watch.tick(self._bot)
                self._check_alive()
            except grpc.RpcError as error:
                raise self._blame(error) from None
        raise self._bot.fault

    def _check_alive(self) -> None:
        if self._bot.fault:
            raise self._bot.fault
        if ending := self._bot.how_it_ended():
            raise ForfeitError(Verdict.CRASH, ending)

    def _blame(self, error: grpc.RpcError) -> ForfeitError:
        deadline = time.monotonic() + _SECONDS_TO_DIE
        while error.code() is grpc.StatusCode.UNAVAILABLE and time.monotonic() < deadline:
            self._watch.tick(self._bot)
            self._check_alive()
            time.sleep(TICK)
        return _fault_of(error)


def _fault_of(error: grpc.RpcError) -> ForfeitError:
    code, details = error.code(), (error.details() or "")[:300].replace("\0", "")
    if code is grpc.StatusCode.UNKNOWN:  # how gRPC servers report an exception in a handler
        return ForfeitError(Verdict.CRASH, f"it failed with {details}")
    return ForfeitError(Verdict.PROTOCOL_ERROR, f"the call ended with {code.name}: {details}")
